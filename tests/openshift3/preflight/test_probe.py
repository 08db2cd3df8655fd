"""The probe's command, run by real shells."""

import subprocess
from pathlib import Path

import pytest

from ocp_versions.openshift3.installer.variables import additional_repositories
from ocp_versions.openshift3.preflight import probe

from ...support import errors_page
from ...support.programs import program
from .machines import PACKAGES, build_repository


def read(result):
    facts = probe.read_probe(result)
    errors_page.note(facts.problem + facts.repo_problem)
    return facts


def examine(machines, host, shell="sh", **variables):
    command = probe.command(additional_repositories(variables.get))
    assert "\n" not in command
    root = machines.folder / host
    done = subprocess.run(
        [program(shell), "-c", command],
        env={"PATH": f"{root}/bin:/usr/bin:/bin"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    return read({"stdout": done.stdout, "stderr": done.stderr, "rc": done.returncode})


def versions(facts):
    return sorted({full.partition("-")[0] for name, full in facts.available if name in PACKAGES or name == "origin"})


@pytest.mark.parametrize("shell", ["sh", "tcsh"])
@pytest.mark.slow
def test_any_login_shell_and_additional_repositories(machines, repository, tmp_path, shell):
    (tmp_path / "it's $(more)").mkdir()
    more = build_repository(tmp_path, {"3.9.99": PACKAGES})
    (tmp_path / "it's $(more)/rpms").symlink_to(more)
    machines.add("m1", repository.as_uri())
    additional = [
        {"id": "a", "baseurl": more.as_uri(), "enabled": 1, "sslcacert": f"{tmp_path}/it's $(more)"},
        {"baseurl": "file:///off"},
    ]
    facts = examine(machines, "m1", shell, openshift_additional_repos=additional, openshift_release="3.9")
    assert (facts.problem, facts.repo_problem, versions(facts)) == (
        "",
        "",
        ["3.7.44", "3.8.37", "3.9.14", "3.9.27", "3.9.99"],
    )


@pytest.mark.slow
def test_it_finds_the_versions_of_docker_and_etcd(machines, repository):
    machines.add("m1", repository.as_uri(), installed=repository / "noarch/docker-1.13.1-1.el7.noarch.rpm")
    facts = examine(machines, "m1")
    assert facts.installed == (("docker", "1.13.1-1.el7"),)
    assert ("etcd", "3.2.22-1.el7") in facts.available


def test_an_additional_repository_is_on_by_default_only_up_to_3_6():
    entries = {"openshift_additional_repos": [{"baseurl": "http://repo"}]}
    assert "baseurl=http://repo" in additional_repositories({**entries, "openshift_release": "3.6"}.get).lines
    assert additional_repositories({**entries, "openshift_release": "3.7"}.get).lines == []


@pytest.mark.parametrize(
    "entry",
    [
        {"baseurl": "http://me:pw@repo"},
        {"baseurl": "http://repo?token=pw"},
        {"baseurl": "http://repo", "password": "pw"},
        {"baseurl": "a\n[b]"},
    ],
)
def test_a_secret_stays_off_the_command_line(entry):
    assert additional_repositories({"openshift_additional_repos": [{**entry, "enabled": True}]}.get) == ([], 1)


@pytest.mark.slow
def test_a_cache_hides_no_change(machines, tmp_path):
    url = build_repository(tmp_path, {"3.9.14": PACKAGES}).as_uri()
    machines.add("m1", url)
    assert versions(examine(machines, "m1")) == ["3.9.14"]
    build_repository(tmp_path, {"3.9.27": PACKAGES})
    assert versions(examine(machines, "m1")) == ["3.9.14", "3.9.27"]


def test_yums_repoquery_is_preferred_and_gets_a_cache_of_its_own(machines):
    machines.add("m1")
    machines.program("m1", "repoquery", 'echo "$@" > "$0.arguments"; echo ocp-probe available origin 3.9.14-1.el7')
    assert versions(examine(machines, "m1")) == ["3.9.14"]
    words = (machines.folder / "m1/bin/repoquery.arguments").read_text().split()
    assert {"--show-duplicates", "--setopt=exclude=", "--setopt=*.ssl_check_cert_permissions=0"} <= set(words)
    (cache,) = (word.partition("cachedir=")[2] for word in words if "cachedir=" in word)
    assert not (machines.folder / cache).parent.exists()


def test_the_cache_that_yum_keeps_for_an_ordinary_user_does_not_outlive_the_probe(machines):
    machines.add("m1")
    machines.program("m1", "repoquery", 'mktemp -d "${TMPDIR:?}/yum-user-XXXXXX" > "$0.cache"')
    assert examine(machines, "m1").repo_problem == ""
    assert not Path((machines.folder / "m1/bin/repoquery.cache").read_text().strip()).exists()


def test_with_no_repoquery_yum_utils_is_named(tmp_path):
    for name in ("sh", "mktemp", "timeout", "rm", "grep", "sed"):
        (tmp_path / name).symlink_to(program(name))
    command = probe.command(additional_repositories({}.get))
    printed = subprocess.check_output(command, shell=True, env={"PATH": str(tmp_path)}, text=True)
    assert "yum install yum-utils" in read({"stdout": printed}).repo_problem


@pytest.mark.parametrize(
    ("name", "limit", "words"), [("rpm", "RPM_SECONDS", "Its rpm did not"), ("dnf", "SECONDS", "repositories did not")]
)
@pytest.mark.slow
def test_a_program_that_hangs_is_killed(machines, monkeypatch, name, limit, words):
    monkeypatch.setattr(probe, limit, 1)
    machines.add("m1")
    machines.program("m1", name, "trap '' TERM INT; sleep 600")
    assert words in examine(machines, "m1").problem


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (
            {
                "stdout": "sudo: a password is required\r\n",
                "stderr": "Shared connection to m1 closed.\r\n",
                "msg": "non-zero return code",
            },
            "('sudo: a password is required')",
        ),
        ({"msg": "Missing sudo password"}, "Missing sudo password"),
        ({"stdout": "", "stderr": "Connection to m1 closed.", "rc": 1}, "no output, exit status 1"),
    ],
)
def test_a_failed_probe_shows_the_hosts_own_words(result, words):
    assert words in read(result).problem
