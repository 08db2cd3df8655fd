"""Debian's docker-registry, started on loopback."""

import json
import os
import re
import subprocess
import time
import urllib.request
from contextlib import contextmanager

from devtools.images import digest_of

from .programs import program


@contextmanager
def docker_registry(folder, storage, http=None, **sections):
    """Yields its host. Registries that are given the same storage serve the same images."""
    config = {
        "version": "0.1",
        "storage": {"filesystem": {"rootdirectory": str(storage)}},
        "http": {"addr": "127.0.0.1:0", **(http or {})},
        "compatibility": {"schema1": {"enabled": True}},
        **sections,
    }
    (folder / "config.yml").write_text(json.dumps(config))
    log = folder / "log"
    # It would read any REGISTRY_* variable as configuration.
    command = [program("docker-registry"), "serve", str(folder / "config.yml")]
    with log.open("w") as output, subprocess.Popen(
        command, stdout=output, stderr=output, env={"PATH": os.defpath}
    ) as server:
        try:
            yield _listening_address(server, log)
        finally:
            server.kill()


def push(host, repository, tags):
    """To a registry with no TLS and no login."""
    base = f"http://{host}/v2/{repository}"
    for tag, artifact in tags.items():
        push(host, repository, {child.digest: child for child in artifact.children})
        for blob in artifact.blobs:
            upload = _send("POST", f"{base}/blobs/uploads/", b"")["Location"]
            _send("PUT", f"{upload}&digest={digest_of(blob)}", blob)
        _send("PUT", f"{base}/manifests/{tag}", artifact.body, artifact.media_type)


def _send(method, url, body, media_type="application/octet-stream"):
    request = urllib.request.Request(url, body, {"Content-Type": media_type}, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
        return reply.headers


def _listening_address(server, log):
    for _ in range(600):
        found = re.search(r"listening on (127\.0\.0\.1:\d+)", log.read_text())
        if found:
            return found.group(1)
        assert server.poll() is None, log.read_text()
        time.sleep(0.05)
    raise AssertionError("docker-registry did not start:\n" + log.read_text())
