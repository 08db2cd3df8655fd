"""An interrupted run leaves neither the cluster's objects nor oc behind."""

import os
import select
import signal
import subprocess

import pytest

from ocp_versions.openshift4.preflight import gather
from ocp_versions.openshift4.preflight.login import ClusterLogin

# It holds the pipe open for as long as it lives.
OC = """#!/bin/sh
case $1 in {stalls_at}) exec 3> "$0.pipe"; echo >&3; exec sleep 600 ;; esac
echo clusterversions.config.openshift.io
"""


@pytest.mark.parametrize("stalls_at", ["api-resources", "api-versions"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_oc_and_removes_what_it_wrote(tmp_path, stalls_at, stop):
    oc, scratch = tmp_path / "oc", tmp_path / "scratch"
    oc.write_text(OC.format(stalls_at=stalls_at))
    oc.chmod(0o755)
    scratch.mkdir()
    os.mkfifo(tmp_path / "oc.pipe")
    with subprocess.Popen(
        "exec " + gather.command(ClusterLogin(program=str(oc), kubeconfig="", context=""), {}.get),
        shell=True,
        env={**os.environ, "TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # a shell cannot trap what its parent ignores
    ) as script, open(tmp_path / "oc.pipe") as pipe:
        pipe.readline()
        assert os.listdir(scratch)
        os.killpg(script.pid, stop)
        script.wait(timeout=20)
        assert os.listdir(scratch) == []
        assert select.select([pipe], [], [], 20)[0], "oc is still running"
