import pytest

from ocp_versions.entrance import enter
from ocp_versions.errors import OcpError
from ocp_versions.filters import (
    ocp_is_precise,
    ocp_pkg_version,
    ocp_precise_version,
    ocp_upgrade_path,
    ocp_version_decision,
)

SPLIT = {"image_tag": "v3.9.14", "pkg_version": "-3.9.27"}
HOP = {"request": "3.8", "target": "3.9"}


def with_a_default(asked, **arguments):
    keywords = {**arguments, "default": "as it was"}
    return enter({"filter": "ocp_precise_version", "arguments": [asked], "keywords": keywords}, None, print)


@pytest.mark.parametrize(
    ("asked", "arguments", "version", "decided_by"),
    [
        ("3.5", {"image_tag": "v3.5.5.27", "installed": "3.5"}, "3.5.5.27", "image_tag"),
        ("", {"image_tag": "v3.5.5.27", "installed": "3.5.5.28"}, "3.5.5.27", "image_tag"),
        ("3.9.27", {"image_tag": "v3.9", "pkg_version": "-3.9.27"}, "3.9.27", "pkg_version"),
        ("3.9.27", {"image_tag": "latest", "installed": "3.9.14"}, "3.9.27", "request"),
        ("latest", {"installed": "3.9.14", "rpms": ["3.9.14", "3.9.27"]}, "3.9.14", "installed"),
        ("3.5", {"installed": "3.5.5", "rpms": ["3.5.5.9", "3.5.6.1"]}, "3.5.5.9", "available"),
        ("3.5.6", {"installed": "3.5.5.9", "rpms": ["3.5.5.9", "3.5.6.1"]}, "3.5.6.1", "available"),
        (None, {"target": "3.9", "installed": "3.9.14", "rpms": ["3.9.14", "3.9.27", "3.10.1"]}, "3.9.27", "available"),
        ("3.8", {**SPLIT, "target": "3.9", "images": "3.8.36"}, "3.8.36", "available"),
        ("3.8", {"target": "3.10", "hop_versions": "v3.8.37, v3.9.14"}, "3.8.37", "hop_versions"),
        ("3.9", {**SPLIT, "containerized": "yes", "rpms": "3.9.27", "images": "3.9.14"}, "3.9.14", "image_tag"),
        ("3.9", {**SPLIT, "containerized": "false", "rpms": "3.9.27", "images": "3.9.14"}, "3.9.27", "pkg_version"),
        (None, {"images": ["v3.6.1", "v3.7.0-rc.0"]}, "3.6.1", "available"),
        (None, {"images": ["v3.6.1", "v3.7.0"], "rpms": ["3.6.1", "3.7.0-0.126.6"]}, "3.6.1", "available"),
        ("3.7", {"images": ["v3.6.1", "v3.7.0-rc.0"]}, "3.7.0", "available"),
        ("3.7", {"images": ["v3.7.0-0.114.0.0"], "rpms": "3.7.0-0.114.0.git.0.el7"}, "3.7.0", "available"),
        (None, {"images": ["4.14.0-0.okd-2024-01-06-084517", "4.13.9"]}, "4.14.0", "available"),
        ("4.15", {"pkg_version": "-4.15.0", "rpms": ["4.15.0"], "images": ["4.15.3", "4.15.2"]}, "4.15.3", "available"),
        (None, {"rpms": ["4.15.0"], "images": ["4.15.3", "4.16.1"]}, "4.15.3", "available"),
        ("4.15.3", {"rpms": ["4.15.0"]}, "4.15.3", "request"),
        ("3.9", {"rpms": {"skipped": True}, "images": "v3.9.27", "pkg_version": " "}, "3.9.27", "available"),
    ],
)
def test_answers(asked, arguments, version, decided_by):
    decision = ocp_version_decision(asked, **arguments)
    assert (decision["version"], decision["decided_by"]) == (version, decided_by)
    assert version in decision["reason"]
    assert ocp_precise_version(asked, **arguments) == version


@pytest.mark.parametrize(
    ("asked", "arguments", "words"),
    [
        ("3.7", {}, ["3.7", "floating"]),
        (None, {}, ["No version"]),
        ("3.7", {"images": "v3.7"}, ["3.7", "images"]),
        ("3.1", {"image_tag": "v3.10.4"}, ["3.1", "3.10.4"]),
        ("3.9", SPLIT, ["3.9.14", "3.9.27", "containerized"]),
        (None, {"image_tag": "v3.7.44", "pkg_version": "-3.9.27", "containerized": True}, ["3.7.44", "3.9.27"]),
        ("3.9", {**SPLIT, "containerized": True, "rpms": ["3.9.14"]}, ["3.9.27", "rpms", "3.9.14"]),
        (None, {"image_tag": "v3.9.27", "installed": "3.7.44"}, ["3.7.44", "3.9.27"]),
        ("3.10", {"target": "3.9", "rpms": "3.10.1"}, ["later than the target"]),
        ("3.8", {"target": "3.9", "pkg_version": "-3.8.37"}, ["3.8.37", "hop_versions"]),
        ("3.9", {"target": "3.9", "installed": "3.9.27", "rpms": "3.9.14"}, ["3.9.14", "3.9.27"]),
        ("3.5", {"image_tag": "v3.5.5.27", "rpms": "3.5.5.28"}, ["3.5.5.27", "3.5.5.28", "duplicates"]),
        ("3.9", {"rpms": ["3.9.14"], "images": ["v3.9.27"]}, ["3.9.14", "3.9.27"]),
        ("3.7.0", {"rpms": "3.7.0-0.126.6.el7", "images": "v3.7.0-0.126.4"}, ["0.126.6", "0.126.4"]),
        ("3.7", {"rpms": "3.7.0-0.126.6.el7", "image_tag": "v3.7.0-0.126.4"}, ["0.126.6", "0.126.4"]),
        (
            "3.7",
            {"target": "3.7", "installed": "3.7.0-0.126.6", "images": "v3.7.0-0.126.4"},
            ["downgrades are not supported"],
        ),
        ("4.18.0-okd-scos.9", {"target": "4.18", "installed": "4.18.0-okd-scos.10", "images": "4.18.0"}, ["down"]),
        ("stable-4", {"target": "4.18", "image_tag": "4.18.1", "images": "4.18.2"}, ["4.18.1 is not found"]),
        ("3.9.30", {"rpms": ["3.9.27", "3.7.1", "3.9.3"]}, ["rpms, which has 3.9.3, 3.9.27 in 3.9. Make"]),
        ("3.9", {"images": ["3.7.1"]}, ["images, which has nothing in 3.9 (only 3.7.1). Make"]),
        ("3.9", {"images": []}, ["images, which has nothing in 3.9. Make"]),
        ("4.15", {"rpms": ["4.15.0"]}, ["4.15", "images"]),
        ("4.15.3", {"rpms": ["4.14.0"]}, ["4.15.3", "rpms"]),
        # The source has the pin's numbers, but not what the pin names.
        ("v3.7", {"images": ["v3.7.0"], "image_tag": "v3.7.0-rc.0"}, ["3.7.0-rc.0 is not found", "has 3.7.0"]),
        ("3.7", {"images": ["v3.7.0-rc.0"], "image_tag": "v3.7.0"}, ["v3.7.0 is not found", "as v3.7.0-rc.0"]),
        ("3.7", {"images": "v3.7.0", "image_tag": "v3.7.0-0.126.6"}, ["v3.7.0-0.126.6 is not found"]),
        ("3.9", {"images": ["v3.9.27"], "image_tag": "v3.9.27-3"}, ["v3.9.27-3 is not found", "as v3.9.27."]),
        ("4.15", {"images": ["4.15.3-x86_64"], "image_tag": "4.15.3-s390x"}, ["4.15.3-s390x", "4.15.3-x86_64"]),
        ("3.9", {**SPLIT, "containerized": False, "images": ["v3.9.14-2"]}, ["v3.9.14 is not found"]),
        ("3.9", {"rpms": ["3.9.27-1.el7"], "pkg_version": "-3.9.27-2.el7"}, ["-3.9.27-2.el7", "-3.9.27-1.el7"]),
        ("3.7", {"rpms": ["3.7.0-1.el7"], "pkg_version": "-3.7.0-0.126.6"}, ["-3.7.0-0.126.6* is not found"]),
        ("3.8", {"target": "3.9", "hop_versions": "v3.8.36-2", "images": ["v3.8.36"]}, ["v3.8.36-2 is not found"]),
        ("3.8", {"target": "3.9", "hop_versions": "-3.8.36-2*", "rpms": ["3.8.36-1"]}, ["-3.8.36-2* is not found"]),
        ("3.8", {"target": "3.9", "hop_versions": "v3.8.36", "images": ["v3.8.36-alpha.1"]}, ["v3.8.36 is not found"]),
        ("3.8", {"target": "3.9", "hop_versions": "-3.8.36-1", "images": ["v3.8.36-rc.1"]}, ["v3.8.36 is not found"]),
        ("4.18", {"image_tag": "4.18.0", "images": ["4.18.0-rc.1-x86_64"]}, ["4.18.0 is not found"]),
        ("4.18", {"image_tag": "4.18.0", "images": ["4.18.0-okd-scos.9"]}, ["4.18.0 is not found"]),
        ("3.7.0-rc.0", {"images": ["v3.7.0-rc.1"]}, ["3.7.0-rc.0 is not found", "3.7.0-rc.1"]),
        ("4.16", {"installed": "4.16.0-rc.1", "images": ["4.16.0"]}, ["4.16.0-rc.1 is not found"]),
    ],
)
def test_no_answer(asked, arguments, words):
    decision = ocp_version_decision(asked, **arguments)
    reason = decision.pop("reason")
    assert decision == dict.fromkeys(("version", "image_tag", "pkg_version", "decided_by"))
    assert [word for word in words if word not in reason] == []
    with pytest.raises(OcpError) as caught:
        ocp_precise_version(asked, **arguments)
    assert str(caught.value) == reason
    assert with_a_default(asked, **arguments) == {"result": "as it was"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"image_tag": "banana"}, "image_tag: 'banana'"),
        *(({name: "banana"}, f"^{name}.*'banana'") for name in ("pkg_version", "installed", "target", "hop_versions")),
        ({"imagetag": "v3.9.27"}, "imagetag"),
        ({"containerized": "ture"}, "containerized is 'ture'"),
        ({"target": "latest"}, "latest"),
        ({"hop_versions": ["3.8"]}, "floating"),
        ({"hop_versions": ["3.8.36", "3.8.37"]}, "one for each release"),
        ({"image_tag": "v3.7.44", "rpms": {"rc": 1, "stdout": ""}}, "failed"),
    ],
)
def test_unreadable_input_raises_even_for_a_decision(arguments, words):
    with pytest.raises(OcpError, match=words):
        ocp_version_decision("3.9", **arguments)


@pytest.mark.parametrize(
    ("arguments", "tag", "package"),
    [
        ({"image_tag": "3.9.27-3"}, "v3.9.27-3", "-3.9.27"),
        ({"pkg_version": "3.9.27-1"}, "v3.9.27", "-3.9.27-1"),
        ({"pkg_version": "origin-3.9.27-1.el7.x86_64", "image_tag": "v3.9"}, "v3.9.27", "-3.9.27-1.el7"),
        ({"pkg_version": "-3.7.0-0.126.6"}, "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ({**SPLIT, "containerized": True}, "v3.9.14", "-3.9.27"),
        ({"images": ["v3.9.27-3", "v3.9.27-12"]}, "v3.9.27-12", "-3.9.27"),
        ({"images": ["v3.9.27-3", "v3.9.27", "v3.9.27-rc.1"]}, "v3.9.27", "-3.9.27"),
        (
            {"images": ["v3.7.0", "v3.7.0-0.1.0", "v3.7.0-0.2.0"], "rpms": "3.7.0-0.1.0.el7"},
            "v3.7.0-0.1.0",
            "-3.7.0-0.1.0*",
        ),
        ({"installed": "3.9.27-1.el7"}, "v3.9.27", "-3.9.27"),
        ({"images": ["4.15.3-x86_64"]}, "4.15.3-x86_64", "-4.15.*"),
        # A precise pin is kept whole, and so is one that was overruled.
        ({"image_tag": "v3.9.27-3", "images": ["v3.9.27", "v3.9.27-3"]}, "v3.9.27-3", "-3.9.27"),
        ({"pkg_version": "-3.9.27-1*", "rpms": ["3.9.27-1.el7", "3.9.27-2.el7"]}, "v3.9.27", "-3.9.27-1*"),
        ({"pkg_version": {"stdout": "3.9.27-1"}}, "v3.9.27", "-3.9.27-1"),
        ({"pkg_version": "-3.9.27-1*"}, "v3.9.27", "-3.9.27-1*"),
        ({"pkg_version": "-3.7.0-0.126.6.*"}, "v3.7.0-0.126.6", "-3.7.0-0.126.6.*"),
        ({"image_tag": "v3.5.5", "pkg_version": "-3.5.6.1", "containerized": False}, "v3.5.5", "-3.5.6.1"),
        ({"image_tag": "v3.5.6.1", "pkg_version": "-3.5.5*", "containerized": True}, "v3.5.6.1", "-3.5.5.*"),
        ({"image_tag": "v3.9.27", "pkg_version": "-3.9*"}, "v3.9.27", "-3.9.27"),
        (
            {
                "request": "3.7",
                "target": "3.9",
                "hop_versions": "v3.7.0-0.126.6.1",
                "images": "3.7.0",
                "rpms": "3.7.0",
            },
            "v3.7.0-0.126.6.1",
            "-3.7.0-0.126.6*",
        ),
        ({"request": "3.8", "target": "3.9", "hop_versions": "-3.8.36-2"}, "v3.8.36", "-3.8.36-2"),
        # A bare version does not say which tags or RPM releases there are.
        ({"image_tag": "v3.7.0-rc.0", "images": "3.7.0"}, "v3.7.0-rc.0", "-3.7.0"),
        ({"image_tag": "v3.9.27-3", "images": ["3.9.14", "3.9.27"]}, "v3.9.27-3", "-3.9.27"),
        ({"image_tag": "v3.9.27-3", "images": "3.9.14,3.9.27"}, "v3.9.27-3", "-3.9.27"),
        ({"image_tag": "4.15.3-x86_64", "images": "4.15.3"}, "4.15.3-x86_64", "-4.15.*"),
        ({"pkg_version": "-3.9.27-2.el7", "rpms": ["3.9.27"]}, "v3.9.27", "-3.9.27-2.el7"),
        # The sources spell what a pin leaves open.
        ({"image_tag": "4.18.50", "images": ["4.18.50-x86_64"]}, "4.18.50-x86_64", "-4.18.*"),
        ({"image_tag": "4.18.0", "images": ["4.18.0-rc.1-s390x", "4.18.0-s390x"]}, "4.18.0-s390x", "-4.18.*"),
        ({"image_tag": "4.18.50", "images": ["4.18.50-x86_64", "4.18.50"]}, "4.18.50", "-4.18.*"),
        ({**HOP, "hop_versions": "v3.8.36", "images": ["v3.8.36-alpha.1", "v3.8.36-2"]}, "v3.8.36-2", "-3.8.36"),
        ({**HOP, "hop_versions": "v3.8.36", "images": ["v3.8.36-2"]}, "v3.8.36-2", "-3.8.36"),
        ({**HOP, "hop_versions": "v3.8.36-2", "rpms": ["3.8.36-1.el7"]}, "v3.8.36-2", "-3.8.36"),
        ({**HOP, "hop_versions": "v3.8.0-0.1.0", "rpms": ["3.8.0-1.el7"]}, "v3.8.0-0.1.0", "-3.8.0"),
        # With no pin, the sources spell it, or else the request.
        ({"images": ["v3.9.14", "v3.9.27"], "rpms": "3.9.14"}, "v3.9.14", "-3.9.14"),
        ({"request": "3.9.27-3", "rpms": "3.9.27"}, "v3.9.27-3", "-3.9.27"),
        ({"request": "3.9", "rpms": "3.9.27"}, "v3.9.27", "-3.9.27"),
        ({"request": "3.7.0", "rpms": "3.7.0-0.126.6.el7"}, "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ({"request": "3.7.0-0.126", "images": "v3.7.0-0.126.6"}, "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ({"request": "3.7.0-0.126.6", "images": "v3.7.0"}, "v3.7.0", "-3.7.0-0.126.6*"),
        ({"request": "3.9.0-rc.1", "rpms": "3.9.0"}, "v3.9.0-rc.1", "-3.9.0"),
        ({"request": "4.15.3", "images": "4.15.3-rc.1", "rpms": "4.15.0"}, "4.15.3-rc.1", "-4.15.*"),
        ({"request": "3.7.0-0.126.6", "installed": "3.7.0-0.126.6.1"}, "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ({"request": "3.7.0-0.126.6", "image_tag": "v3.7", "pkg_version": "-3.7.0"}, "v3.7.0-0.126.6", "-3.7.0"),
        # Of pre-releases the newest is taken, and only where nothing is stable.
        ({"images": ["v3.7.0-rc.1", "v3.7.1-rc.0", "v3.6.0-rc.9"]}, "v3.7.1-rc.0", "-3.7.1"),
        ({"images": ["v3.7.0-beta.1", "v3.7.0-rc.0", "v3.7.0-alpha.2"]}, "v3.7.0-rc.0", "-3.7.0"),
        ({"images": ["v3.7.0-alpha.2", "v3.7.0-0.1.0"]}, "v3.7.0-0.1.0", "-3.7.0-0.1.0*"),
        ({"images": ["v3.7.0-rc.1", "v3.7.1-rc.0"], "rpms": ["3.7.0", "3.7.2-rc.1"]}, "v3.7.0-rc.1", "-3.7.0"),
        ({"request": "3.7.0", "images": ["v3.7.0"], "rpms": ["3.7.0", "3.7.0-0.1.0"]}, "v3.7.0", "-3.7.0"),
        ({"images": ["v3.9.27", "4.15.3"], "rpms": ["3.9.27", "4.14.0"]}, "v3.9.27", "-3.9.27"),
        # yum knows only the RPM's own spelling of a build.
        (
            {"images": "v3.7.0-0.1", "rpms": ["3.7.0-0.1.9.el7", "3.7.0-0.1.10.el7", "3.7.0-0.2.0.el7", "3.7.0-1"]},
            "v3.7.0-0.1",
            "-3.7.0-0.1.10*",
        ),
        ({"image_tag": "v3.7.0-0.1.0", "rpms": "3.7.0-1.el7"}, "v3.7.0-0.1.0", "-3.7.0"),
        ({"rpms": ["3.7.0-1", "3.7.0-0.1.0"]}, "v3.7.0", "-3.7.0"),
    ],
)
def test_spellings(arguments, tag, package):
    decision = ocp_version_decision(**{"request": None, **arguments})
    assert (decision["image_tag"], decision["pkg_version"]) == (tag, package)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("4.18.0-okd-scos.9", "4.18.0-okd-scos.10"),
        ("4.18.0-okd-scos.ec.9", "4.18.0-okd-scos.ec.10"),
        ("4.18.0-okd-scos.ec.14", "4.18.0-okd-scos.0"),
        ("4.18.0-0.okd-scos-2024-08-01-132038", "4.18.0-okd-scos.0"),
        ("4.18.0-0.okd-2023-12-30-235959", "4.18.0-0.okd-2024-01-06-084517"),
        ("4.18.0-0.okd-2024-01-06-084517", "4.18.0-0.okd-2024-01-06-101010"),
        ("4.18.0-0.okd-2024-01-06-084517", "4.18.0-0.okd-scos-2024-01-06-084517"),
        ("4.18.0-0.okd-2020-06-29-110348-beta6", "4.18.0-0.okd-2020-07-14-153706-ga"),
        ("4.18.0-0.nightly-arm64-2024-01-01-010101", "4.18.0-0.nightly-arm64-2024-01-02-010101"),
        ("4.18.0-0.nightly-2024-01-01-010101", "4.18.0-alpha.0"),
        ("4.18.0-okd-scos.rc.1", "4.18.0-okd-scos.1"),
        ("4.18.0-ec.4", "4.18.0-rc.1"),
        ("4.18.0-rc.9", "4.18.0-rc.10"),
    ],
)
def test_builds_that_share_their_numbers_order_pin_and_set_a_floor(older, newer):
    def tag(asked, **arguments):
        return ocp_version_decision(asked, **{"images": [newer, older], **arguments})["image_tag"]

    assert tag("4.18") == tag("4.18.0") == tag("stable-4", rpms="4.18.0") == newer
    assert tag(older) == tag("4.18", image_tag=older) == tag("stable-scos-4", installed=older) == older
    assert tag("4.18", image_tag=older, images=[newer]) is None
    assert tag(newer, image_tag=older) is None
    assert tag("stable-4", target="4.18", installed=older) == newer
    assert tag(None, target="4.18", installed=newer, images=[older]) is None
    assert ocp_precise_version(newer) == "4.18.0"
    with pytest.raises(OcpError, match=f"{newer} to {older} is a downgrade"):
        ocp_upgrade_path(newer, older)


def test_okds_bare_version_keeps_the_installed_build():
    builds = ["4.18.0-okd-scos.9", "4.18.0-okd-scos.10", "4.19.0-okd-scos.ec.1"]
    assert ocp_version_decision("4.18.0", installed=builds[0], images=builds)["image_tag"] == builds[0]
    assert ocp_version_decision("stable-4", images=[*builds, "5.0.1"])["image_tag"] == builds[1]
    assert ocp_version_decision("4.18.0-okd-scos", images=builds)["image_tag"] == builds[1]
    assert ocp_version_decision("4.18.0-0.okd", images=builds)["image_tag"] == builds[1]


BUILD = "3.7.0-0.114.0.1"


@pytest.mark.parametrize(
    "source",
    [
        *(BUILD, BUILD + "\n", [BUILD], f"3.6.1, {BUILD}", {"stdout": BUILD}),
        {"name": "origin", "version": "3.7.0", "release": "0.114.0.1"},
        {"versions": {"available_versions": ["3.7.0"], "available_versions_full": [BUILD]}},
    ],
)
def test_an_rpms_build_is_not_cut_as_an_images_is(source):
    assert ocp_version_decision("3.7", rpms=source)["pkg_version"] == f"-{BUILD}*"
    assert ocp_version_decision("3.7", images=BUILD)["pkg_version"] == "-3.7.0-0.114.0*"


@pytest.mark.parametrize(
    ("asked", "arguments", "reason"),
    [
        ("3.9", {"rpms": "3.9.27", "images": "3.9.27"}, "3.9.27 is the newest version in 3.9 in rpms and images"),
        (None, {"images": "3.9.27"}, "3.9.27 is the newest version in images"),
        ("3.9", {"pkg_version": "-3.9.27"}, "pkg_version pins 3.9.27"),
    ],
)
def test_reasons(asked, arguments, reason):
    assert ocp_version_decision(asked, **arguments)["reason"] == reason


@pytest.mark.parametrize(("rpms", "count"), [("", 1), (" \n", 1), (None, 0), ("3.9.27", 0), ({"skipped": True}, 0)])
def test_empty_text_is_no_source_but_is_warned_about(rpms, count):
    reply = enter({"filter": "ocp_precise_version", "arguments": ["3.9.27"], "keywords": {"rpms": rpms}}, None, print)
    assert reply["result"] == "3.9.27"
    assert ["stdout_lines" in warning for warning in reply.get("warnings", [])] == [True] * count


@pytest.mark.parametrize(
    ("pin", "arguments", "version"),
    [
        ("-3.9.4*", {}, "3.9.43"),
        ("3.9.4*", {"image_tag": "v3.9.41"}, "3.9.41"),
        ("-3.9.4*", {"image_tag": "v3.9.4"}, "3.9.4"),
        ("-3.9.4*", {"installed": "3.9.41"}, "3.9.41"),
        ("-3.9.4*", {"image_tag": "v3.9.51"}, None),
        ("-3.9.4*", {"rpms": None}, None),
        ("-3.9.4.*", {}, None),
        ("-3.9.4-1*", {}, "3.9.4"),
        ("-3.9.*", {}, "3.9.51"),
        ("-3.6.173.0.4*", {}, "3.6.173.0.49"),
        ("-3.1*", {}, "3.10.14"),
        ("-3.1*", {"target": "3.10"}, "3.10.14"),
        ("-3.1.*", {}, "3.1.1.6"),
    ],
)
def test_a_glob_allows_what_yum_would_match(pin, arguments, version):
    rpms = ["3.1.1.6", "3.6.173.0.49", "3.6.173.0.96", "3.9.4", "3.9.41", "3.9.43", "3.9.51", "3.10.14"]
    assert ocp_version_decision(None, **{"pkg_version": pin, "rpms": rpms, **arguments})["version"] == version


@pytest.mark.parametrize("glob", ["3.9.4*", "-3.9.4*", "atomic-openshift-3.9.4*", "-3.6.173.0.4*", "-3.9.4.*"])
def test_a_glob_is_not_precise_and_stays_a_glob_as_a_pin(glob):
    assert not ocp_is_precise(glob)
    assert ocp_pkg_version(glob) == "-" + glob[glob.index("3") :]


@pytest.mark.parametrize("name", ["image_tag", "pkg_version", "installed", "rpms", "hop_versions", "containerized"])
@pytest.mark.parametrize("value", ["banana", 3.1, {"rc": 1}])
def test_a_default_stands_in_for_unreadable_input_with_a_warning(name, value):
    reply = with_a_default("3.9.27", **{name: value})
    assert reply["result"] == "as it was"
    assert reply["warnings"][0].startswith("The default 'as it was' is used. ")


def test_a_default_replaces_no_answer_and_hides_no_misspelt_argument():
    assert with_a_default("3.9", image_tag="v3.9.27") == {"result": "3.9.27"}
    assert "no argument 'imagetag'" in with_a_default("3.9", imagetag="v3.9.27")["refusal"]
