"""Each recipe of the manual, as it stands there, where it must go on and where it must stop."""

import re

import yaml

from devtools.images import image
from devtools.playbooks import ROOT, messages

_SECTIONS = (ROOT / "docs/openshift3-recipes.md").read_text().split("\n## ")
FIRST, INSTALL, SCALE_UP, UPGRADE, WAITING = (
    yaml.safe_load(re.search(r"```yaml\n(.*?)```", section, re.DOTALL).group(1)) for section in _SECTIONS
)


def follow(ansible, registry, recipe, **hosts):
    """Each host has its own variables and RPMs. Returns the output."""
    ansible.write("bin/oc", "#!/bin/sh\nprintf 'oc v3.9.27\\n\\nServer https://m1\\nopenshift v3.9.14\\n'").chmod(0o755)
    ansible.write("bin/repoquery", "#!/bin/sh\nprintf 'atomic-openshift-0:%s.el7.x86_64\\n' $OFFERED").chmod(0o755)
    play = {
        "hosts": "all",
        "gather_facts": False,
        "environment": {"PATH": f"{ansible.folder}/bin:/usr/bin:/bin", "OFFERED": "{{ offered }}"},
        "vars": {"image": registry.ose, "ansible_python_interpreter": str(ansible.bin / "python")},
        "tasks": FIRST + recipe,
    }
    inventory = ansible.write(
        "hosts", "\n".join(["[masters]", *(f"{name} ansible_connection=local {own}" for name, own in hosts.items())])
    )
    return ansible.playbook(ansible.write("play.yml", [play]), "-i", inventory, ok=False)


def test_an_install(outer_ansible, registry):
    output = follow(
        outer_ansible,
        registry,
        INSTALL,
        newest="openshift_release=v3.9 offered='3.9.14-1 3.9.27-1 3.9.30-1'",
        pinned="openshift_release=v3.9 offered='3.9.14-1 3.9.27-1' openshift_image_tag=v3.9.14",
        lacking="openshift_release=v3.9 offered=3.9.30-1",
    )
    spelled = [f"atomic-openshift-{version} and {registry.ose}:v{version}" for version in ("3.9.14", "3.9.27")]
    assert sorted(messages(output)) == spelled
    (reason,) = messages(output, "fatal")
    assert "rpms has 3.9.30; images has 3.9.14, 3.9.27" in reason


def test_an_install_keeps_each_kind_of_pin_whole(outer_ansible, registry):
    registry.push("openshift3/ose", {"v3.7.0-rc.0": image("candidate"), "v3.9.27-3": image("rebuilt")})
    output = follow(
        outer_ansible,
        registry,
        INSTALL,
        candidate="openshift_release=v3.7 offered=3.7.0-1 openshift_image_tag=v3.7.0-rc.0",
        build="openshift_release=v3.7 offered='3.7.0-0.126.6 3.7.0-1' openshift_image_tag=v3.7.0-0.126.6",
        rebuild="openshift_release=v3.9 offered=3.9.27-1 openshift_image_tag=v3.9.27-3",
        package="openshift_release=v3.9 offered='3.9.14-1 3.9.14-2 3.9.27-1' openshift_pkg_version=-3.9.14-1.el7",
        absent="openshift_release=v3.7 offered=3.7.0-1 openshift_image_tag=v3.7.0-rc.1",
    )
    assert sorted(messages(output)) == [
        f"atomic-openshift-3.7.0 and {registry.ose}:v3.7.0-rc.0",
        f"atomic-openshift-3.7.0-0.126.6* and {registry.ose}:v3.7.0-0.126.6",
        f"atomic-openshift-3.9.14-1.el7 and {registry.ose}:v3.9.14",
        f"atomic-openshift-3.9.27 and {registry.ose}:v3.9.27-3",
    ]
    (reason,) = messages(output, "fatal")
    assert "3.7.0-rc.1 is not found in images" in reason


def test_a_scale_up(outer_ansible, registry):
    output = follow(outer_ansible, registry, SCALE_UP, m1="offered='3.9.14-1 3.9.27-1'", ahead="offered=3.9.27-1")
    assert messages(output, "fatal") == ["The cluster runs 3.9.14, and this host has no such RPM."]
    assert "fatal: [ahead]" in output


def test_an_upgrade(outer_ansible, registry):
    alike = "installed=3.7.44 offered='3.8.37-1 3.9.27-1' containerized="
    output = follow(outer_ansible, registry, UPGRADE, boxed=alike + "true", rpm=alike + "false")
    assert messages(output, "failed") == ["No RPM goes with the image behind v3.8."]
    assert "failed: [rpm]" in output


def test_an_upgrade_from_3_6_checks_the_3_7_hop(outer_ansible, registry):
    registry.push("openshift3/ose", dict.fromkeys(("v3.7", "v3.7.1-0.126.6"), image("a build with no plain tag")))
    boxed, rpm = (f"installed=3.6.173.0.117 containerized={word} " for word in ("true", "false"))
    output = follow(
        outer_ansible,
        registry,
        UPGRADE,
        no_excluder=boxed + "offered=3.9.27-1",
        newer_excluders=boxed + "offered='3.7.44-1 3.9.30-1'",
        same_build=rpm + "offered='3.7.1-0.126.6 3.8.36-1 3.9.27-1'",
        other_build=rpm + "offered='3.7.1-0.126.4 3.8.36-1 3.9.27-1'",
    )
    assert messages(output, "failed") == ["No RPM goes with the image behind v3.7."] * 2
    assert sorted(re.findall(r"failed: \[(\w+)\]", output)) == ["no_excluder", "other_build"]


def test_waiting_for_a_tag(outer_ansible, registry):
    def mirror_it_after_the_first_miss(request):
        reply = registry.usual(request)
        if request.method == "GET":
            registry.push("openshift3/ose", {"v3.9.40": image("new")})
        return reply

    registry.script = mirror_it_after_the_first_miss
    assert outer_ansible.play(WAITING, variables={"image": registry.ose}).count("FAILED - RETRYING") == 1
