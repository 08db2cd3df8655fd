"""The simulated roles at work, each on the stack of the real one."""

import os

import pytest

from devtools.images import image
from devtools.playbooks import messages

from ...support.ansible import Ansible
from .trees import RELEASED_PACKS, apply, make_released_tree, make_tree

SHOW = {"debug": {"msg": "{{ openshift_version }} {{ openshift_image_tag }} {{ openshift_pkg_version }}"}}
DOCKER = (
    "#!/bin/sh\ncase $2 in *3.5) v=3.5.5.28;; *3.7) v=3.7.0;; *3.8) v=3.8.36;; *) v=3.9.27;; esac\necho openshift v$v\n"
)
FIRST = {"include_role": {"name": "openshift_version", "tasks_from": "first_master"}}
OTHER = {"include_role": {"name": "openshift_version", "tasks_from": "masters_and_nodes"}}
PASS = [FIRST, OTHER, SHOW]
KEPT = ("openshift_version", "openshift_release", "openshift_image_tag", "openshift_pkg_version")
DOUBLE_UPGRADE = [
    {
        "set_fact": {
            "openshift_upgrade_target": "3.9",
            "openshift_release": "3.9",
            "openshift_protect_installed_version": False,
        }
    },
    *PASS,
    {"set_fact": {"l_double_upgrade_saved_release": "3.9", **{"kept_" + name: f"{{{{ {name} }}}}" for name in KEPT}}},
    {
        "set_fact": {
            "l_double_upgrade_cp_reset_version": True,
            **dict.fromkeys((*KEPT[:2], "openshift_upgrade_target"), "3.8"),
        }
    },
    *PASS,
    {"set_fact": {"l_double_upgrade_cp_reset_version": False, "openshift_upgrade_target": "3.9"}},
    {"set_fact": {name: f"{{{{ kept_{name} }}}}" for name in KEPT}},
    *PASS,
]
ONCE = [{"include_role": {"name": "openshift_version"}}, SHOW]
pytestmark = pytest.mark.starts_ansible

# It answers as repoquery does for its last argument: a name, which may end in a version and a wildcard.
REPOQUERY = """#!/bin/sh
for name; do :; done
for rpm in {repo}; do case origin-$rpm in $name | ${{name%-excluder}}-*) echo $rpm-1.el7 ;; esac; done
"""
CRIO = {"openshift_release": "3.7", "openshift_use_crio": True}

STACKS = {"3.5": "2.2-py2", "3.7": "2.3-py2", "3.9": "2.4-py2"}


@pytest.fixture
def run(tmp_path, registry):
    def run(
        release,
        tasks,
        repo,
        adopt=True,
        ok=True,
        containerized=True,
        installed=None,
        cli_image=registry.ose,
        **variables,
    ):
        """The versions that it showed, or why it stopped."""
        ansible = Ansible(STACKS[release], tmp_path)
        ansible.write("bin/docker", DOCKER).chmod(0o755)
        ansible.write("bin/repoquery", REPOQUERY.format(repo=repo)).chmod(0o755)
        ansible.env["PATH"] = f"{tmp_path}/bin:{os.environ['PATH']}"
        python = ansible.bin / "python"
        host = f"localhost ansible_connection=local ansible_python_interpreter={python}"
        inventory = ansible.write("hosts", f"[oo_first_master]\n{host}\n[oo_masters_to_config]\nlocalhost")
        if not (tmp_path / "roles").exists():
            make_tree(tmp_path, release)
        if adopt:
            apply(tmp_path)
        common = {
            "is_containerized": containerized,
            "is_atomic": False,
            "service_type": "origin",
            "cli_image": cli_image,
        }
        variables.update(
            {"openshift_" + name: value for name, value in common.items()},
            openshift={"common": {**common, **({"version": installed} if installed else {})}},
            repo=repo.split(),
        )
        play = {"hosts": "localhost", "gather_facts": False, "vars": variables, "tasks": tasks}
        output = ansible.playbook(ansible.write("site.yml", [play]), "-i", inventory, ok=ok)
        if not ok:
            return messages(output, "fatal")[-1]
        return [said for said in messages(output) if said != "All assertions passed"]

    return run


def thrice(version):
    return f"{version} v{version} -{version}"


def test_the_hop_report(run):
    world = ("3.9", DOUBLE_UPGRADE, "3.8.37 3.9.27")
    assert run(*world, installed="3.7.44", adopt=False, ok=False) == "RPM 3.8.37 is not 3.8.36"
    assert run(*world, installed="3.7.44") == [thrice("3.9.27"), thrice("3.8.36"), thrice("3.9.27")]


def test_the_crio_report(run):
    assert run("3.7", ONCE, "3.7.0", **CRIO, adopt=False, ok=False) == "RPM 3.7.0 is not 3.7"
    assert run("3.7", ONCE, "3.7.0", **CRIO) == [thrice("3.7.0")]


def test_the_scaleup_report(run):
    world = {"openshift_image_tag": "v3.5.5.27", "installed": "3.5"}
    assert run("3.5", ONCE, "3.5.5.27", **world, adopt=False) == ["3.5.5.28 v3.5.5.27 -3.5.5.28"]
    assert run("3.5", ONCE * 2, "3.5.5.27", **world) == [thrice("3.5.5.27")] * 2


@pytest.mark.parametrize("containerized", [True, False])
def test_older_pins_on_every_hop(run, containerized):
    pins = {"ocp_hop_versions": ["v3.8.37"], "openshift_version": "3.9.14"}
    shown = run("3.9", DOUBLE_UPGRADE, "3.8.37 3.8.40 3.9.14 3.9.27", containerized=containerized, **pins)
    assert shown == [thrice("3.9.14"), thrice("3.8.37"), thrice("3.9.14")]


def test_a_containerized_upgrade_needs_an_rpm_of_the_release_and_none_for_the_hop(run):
    assert run("3.9", DOUBLE_UPGRADE, "3.9.30")[-1] == thrice("3.9.27")
    stale = {"openshift_image_tag": "v3.7.44", "ok": False}
    assert run("3.9", DOUBLE_UPGRADE, "3.7.44 3.9.30", **stale) == "RPM 3.9.30 is not 3.7.44"


@pytest.mark.parametrize(
    ("release", "tasks", "repo", "world", "stop"),
    [
        ("3.7", ONCE, "3.7.1", {"openshift_release": "3.7"}, "RPM 3.7.1 is not 3.7.0"),
        ("3.7", ONCE, "3.7.1", CRIO, "RPM 3.7.1 is not 3.7"),
        ("3.7", ONCE, "3.7.1", {"installed": "3.6.1"}, "RPM 3.7.1 is not 3.6.1"),
        ("3.9", PASS, "3.9.30", {"openshift_release": "3.9", "openshift_use_crio_only": True}, "RPM 3.9.30 is not 3.9"),
        ("3.9", PASS, "3.7.44 3.9.27", {"openshift_release": "3.9", "installed": "3.7.44"}, "RPM 3.9.27 is not 3.7.44"),
    ],
)
def test_a_real_mismatch_is_still_stopped(run, release, tasks, repo, world, stop):
    assert run(release, tasks, repo, ok=False, **world) == stop


def test_a_host_that_installs_no_excluders_needs_no_rpm(run):
    assert run("3.7", ONCE, "3.6.1", openshift_enable_excluders=False, **CRIO) == [thrice("3.7.0")]


@pytest.mark.parametrize(
    ("release", "repo", "pin", "version"),
    [
        ("3.5", "3.5.5.9 3.5.5.31", "-3.5.5.2*", "3.5.5.2*"),
        ("3.5", "3.5.5.9 3.5.5.27 3.5.5.31", "-3.5.5.2*", "3.5.5.27"),
        ("3.5", "3.5.5 3.5.5.31", "-3.5.5", "3.5.5"),
        ("3.7", "3.7.9 3.7.23 3.9.27", "-3.7*", "3.7.23"),
    ],
)
def test_an_rpm_host_gets_the_version_that_yum_will_install(run, release, repo, pin, version):
    world = {"openshift_pkg_version": pin, "openshift_version": pin[1:], "containerized": False}
    assert run(release, ONCE, repo, **world) == [f"{version} v{version} {pin}"]


def test_an_installed_rpm_with_three_numbers_stays(run):
    assert run("3.5", ONCE, "3.5.5.31", containerized=False, installed="3.5.5") == [thrice("3.5.5")]


def test_a_stale_tag_does_not_hold_back_an_upgrade_of_rpms(run):
    upgrade = {"openshift_upgrade_target": "3.7", "openshift_protect_installed_version": False, "installed": "3.7.23"}
    shown = run("3.7", ONCE, "3.7.23 3.7.72", containerized=False, openshift_image_tag="v3.7.23", **upgrade)
    assert shown == ["3.7.72 v3.7.23 -3.7.72"]


def test_the_version_stays_floating_without_the_registry_the_rpm_or_a_tag_of_its_own(run, registry):
    candidate = registry.push("origin", dict.fromkeys(("v3.7", "v3.7.0-rc.0"), image("rc")))
    assert run("3.7", ONCE, "3.7.0", cli_image=registry.host + "/unknown", **CRIO) == [thrice("3.7")]
    assert run("3.7", ONCE, "3.7.1", openshift_image_tag="v3.7", **CRIO) == [thrice("3.7")]
    assert run("3.7", ONCE, "3.7.0", cli_image=candidate, **CRIO) == [thrice("3.7")]


@pytest.mark.parametrize(("upgrade", "version"), [({}, "3.7.0"), ({"openshift_upgrade_target": "3.7"}, "3.7")])
def test_only_an_upgrade_keeps_the_floating_tag_that_a_crio_host_runs(run, upgrade, version):
    assert run("3.7", ONCE, "3.7.0", installed="3.7", **CRIO, **upgrade) == [thrice(version)]


@pytest.mark.parametrize(
    ("release", "tasks", "world"),
    [
        ("3.5", ONCE, {"installed": "custom", "openshift_image_tag": "custom"}),
        ("3.5", ONCE, {"installed": "3.5.5.9", "openshift_image_tag": ["v3.5", {"a": 1}]}),
        ("3.5", ONCE, {"openshift_image_tag": "v3.5.5", "ocp_registry_timeout": "soon"}),
        ("3.7", ONCE, {"openshift_version": "3.7.[12]*; false", "containerized": False}),
        ("3.7", ONCE, {"openshift_image_tag": "v3.7", **CRIO, "cli_image": "not an image"}),
        ("3.7", ONCE, {"installed": "3.7", "openshift_image_tag": "v3.6.1"}),
        ("3.9", DOUBLE_UPGRADE, {"ocp_hop_versions": {"3.8": "banana"}, "containerized": False}),
        ("3.9", DOUBLE_UPGRADE, {"ocp_hop_versions": "{{ 1 / 0 }}", "containerized": False}),
    ],
)
def test_with_no_answer_the_stock_value_stays(run, release, tasks, world):
    repo = "3.5.5.9 3.7.0 3.8.37 3.9.27"
    assert run(release, tasks, repo, adopt=False, **world) == run(release, tasks, repo, **world) != []


@pytest.mark.parametrize(
    ("release", "tasks", "repo", "world", "shown"),
    [
        ("3.5", ONCE, "3.5.5.27", {"openshift_image_tag": "v3.5.5.27", "installed": "3.5"}, ["3.5.5.27"]),
        ("3.7", ONCE, "3.7.0", CRIO, ["3.7.0"]),
        ("3.9", DOUBLE_UPGRADE, "3.8.37 3.9.27", {"installed": "3.7.44"}, ["3.9.27", "3.8.36", "3.9.27"]),
    ],
)
@pytest.mark.parametrize("pack", RELEASED_PACKS)
def test_a_tree_that_an_earlier_release_adopted_runs_or_says_to_adopt_again(
    run, tmp_path, release, tasks, repo, world, shown, pack
):
    make_released_tree(tmp_path, release, pack)
    if pack == "1.0.0":
        assert run(release, tasks, repo, adopt=False, **world) == list(map(thrice, shown))
    else:
        assert "Run adopt.yml again" in run(release, tasks, repo, adopt=False, ok=False, **world)


@pytest.mark.parametrize(
    ("release", "tasks", "running", "stale", "containerized"),
    [
        ("3.5", ONCE * 2, "3.5.5.27", "v3.5.5.9", False),
        ("3.7", ONCE, "3.7.23", "v3.6.1", True),
        ("3.9", PASS, "3.9.27", "v3.9.14", False),
    ],
)
def test_a_running_cluster_keeps_its_version_with_a_stale_tag_and_a_thin_mirror(
    run, release, tasks, running, stale, containerized
):
    world = {"installed": running, "openshift_image_tag": stale, "containerized": containerized}
    shown = run(release, tasks, release + ".99", openshift_release=release, **world)
    assert shown[-1] == f"{running} {stale} -{running}"


@pytest.mark.parametrize(
    "world", [{"installed": "3.7"}, {"openshift_release": "3.7", "openshift_upgrade_target": "3.7"}]
)
def test_docker_says_what_a_floating_tag_is_though_the_registry_has_moved_on(run, registry, world):
    moved = registry.push("origin", dict.fromkeys(("v3.7", "v3.7.72"), image("newer")))
    assert run("3.7", ONCE, "3.7.72", cli_image=moved, **world) == [thrice("3.7.0")]


def test_a_variable_may_itself_use_the_pack(run):
    pin = "{{ 'atomic-openshift-3.9.14-1.el7' | ocp_image_tag }}"
    assert run("3.9", PASS, "3.9.14 3.9.27", openshift_release="3.9", openshift_image_tag=pin) == [thrice("3.9.14")]
