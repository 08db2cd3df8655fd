import contextlib
import subprocess
from fnmatch import fnmatch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocp_versions import filters
from ocp_versions.errors import OcpError
from ocp_versions.registry.authorization import parse_challenges
from ocp_versions.registry.references import is_tag, parse_image
from ocp_versions.versions.grammar import MAX_LINE, parse
from ocp_versions.versions.releases import dotted

from ..support.programs import program

small = st.sampled_from([0, 1, 2, 9, 10, 27])
releases = st.sampled_from(["1.5", "3.7", "3.9", "3.10"])
precise = st.builds("{}.{}".format, releases, small) | st.builds("3.5.{}.{}".format, small, small)
builds = st.lists(small, min_size=1, max_size=3).map(lambda numbers: "-0." + dotted(numbers))
suffixes = st.sampled_from(["", "", "", "-3", "-rc.1", "-alpha.2"]) | builds
tags = st.builds("v{}{}".format, precise, suffixes)
versions = tags | releases | st.builds("4.{}.{}{}".format, small, small, st.sampled_from(["", "-x86_64", "-ec.1"]))
sources = st.lists(st.builds("v3.{}.{}{}".format, st.sampled_from([7, 9]), small, suffixes), max_size=12)
requests = st.sampled_from([None, "3.7", "3.9", "3.9.1"])
pieces = st.sampled_from([*"v-.:/@+*,= \n0139", "3.9", "origin", "rc", "el7", ".x86_64", "latest", "openshift v"])
texts = st.text() | st.lists(pieces).map("".join)
values = st.recursive(
    texts | versions | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["stdout", "rc", "results", "versions", "msg"]), inner)
    ),
    max_leaves=5,
)


@given(values, values)
@pytest.mark.slow
def test_any_value_gives_a_result_or_the_packs_own_error(one, other):
    calls = [(name, (one,), {}) for name in ("version", "release", "is_precise", "image_tag", "pkg_version")]
    binary = (
        "version_satisfies",
        "available_versions",
        "image_ref",
        "rpm_image_compatible",
        "hop_requires_rpm_check",
        "upgrade_path",
    )
    calls += [(name, (one, other), {}) for name in binary]
    keywords = ("image_tag", "pkg_version", "installed", "rpms", "images", "containerized", "target", "hop_versions")
    calls += [("version_decision", (one,), {keyword: other}) for keyword in keywords]
    for name, arguments, named in calls:
        with contextlib.suppress(OcpError):
            assert isinstance(getattr(filters, "ocp_" + name)(*arguments, **named), (str, bool, list, dict))


@given(st.lists(pieces, min_size=1, max_size=3).map("".join))
@settings(max_examples=50)
def test_long_text_is_refused_by_its_length(piece):
    text = "x" + piece.replace("\n", "") * MAX_LINE + "x" * MAX_LINE
    with pytest.raises(OcpError, match="longer than"):
        parse(text)
    with pytest.raises(OcpError, match="at most"):
        parse_image(text)


@given(texts)
def test_an_image_name_and_a_challenge_never_crash(text):
    with contextlib.suppress(OcpError):
        assert not set(str(parse_image(text))) & set(" \n?#%")
    assert isinstance(parse_challenges(text), dict)


@given(versions)
def test_a_written_tag_reads_back(value):
    tag = filters.ocp_image_tag(value)
    assert is_tag(tag)
    assert (filters.ocp_version(tag), filters.ocp_image_tag(tag)) == (filters.ocp_version(value), tag)


@given(versions)
def test_a_written_package_version_reads_back(value):
    read = filters.ocp_release if value.startswith("4") else filters.ocp_version
    package = filters.ocp_pkg_version(value)
    assert (filters.ocp_version(package), filters.ocp_pkg_version(package)) == (read(value), package)


@given(versions, versions)
def test_the_order_is_total(one, other):
    one, other = parse(one), parse(other)
    assert [one < other, one == other, one > other].count(True) == 1
    assert (one <= other, one >= other) == (not one > other, not one < other)


@given(st.lists(st.tuples(precise, builds | st.just("-1")), min_size=2, max_size=20))
@settings(max_examples=40)
@pytest.mark.slow
def test_the_order_is_rpms_own(entries):
    ours = sorted(entries, key=lambda entry: parse("".join(entry), rpm=True).sort_key)
    pairs = zip(ours, ours[1:])
    script = " ".join(f"print(rpm.ver('{''.join(low)}') <= rpm.ver('{''.join(high)}'), '')" for low, high in pairs)
    said = subprocess.check_output([program("rpm"), "--eval", f"%{{lua: {script}}}"], text=True)
    assert said.split() == ["true"] * (len(ours) - 1)


@given(requests, sources, sources, st.randoms())
@pytest.mark.slow
def test_an_answer_is_precise_asked_for_on_offer_and_independent_of_order(asked, rpms, images, random):
    decision = filters.ocp_version_decision(asked, rpms=rpms, images=images)
    shuffled = {name: random.sample(source, len(source)) for name, source in (("rpms", rpms), ("images", images))}
    assert filters.ocp_version_decision(asked, **shuffled) == decision
    if decision["version"]:
        assert filters.ocp_is_precise(decision["version"])
        assert decision["version"] in filters.ocp_available_versions(rpms, asked)
        assert decision["image_tag"] in images
        assert filters.ocp_rpm_image_compatible(rpms, decision["image_tag"])
    else:
        inside = [tag for tag in images if filters.ocp_available_versions([tag], asked)]
        assert not any(filters.ocp_rpm_image_compatible(rpms, tag) for tag in inside)


@given(st.sampled_from(["request", "image_tag", "pkg_version", "installed"]), suffixes, st.lists(suffixes))
def test_whatever_names_the_version_the_decided_tag_is_on_offer(name, asked, offered):
    images = ["v3.7.0" + suffix for suffix in offered]
    decision = filters.ocp_version_decision(**{"request": "3.7", name: "v3.7.0" + asked}, images=images)
    assert decision["image_tag"] in (None, *images)
    assert decision["image_tag"] or asked not in offered


@given(st.lists(builds | st.just("-1"), min_size=1), builds, st.booleans())
def test_yum_finds_the_decided_package_among_the_rpms(rpm_releases, build, pinned):
    rpms, tag = [f"3.7.0{release}.git.0.el7" for release in rpm_releases], "v3.7.0" + build
    package = filters.ocp_version_decision("3.7", rpms=rpms, **{"image_tag" if pinned else "images": tag})[
        "pkg_version"
    ]
    assert package is None or any(fnmatch("-" + rpm, package) or rpm.startswith(package[1:] + "-") for rpm in rpms)


@given(requests, tags, st.none() | tags, st.none() | versions, st.none() | sources, st.none() | st.booleans())
def test_a_pin_is_never_silently_overridden(asked, pin, other, installed, rpms, containerized):
    rest = {"installed": installed, "rpms": rpms, "containerized": containerized}
    decision = filters.ocp_version_decision(asked, image_tag=pin, pkg_version=other, **rest)
    assert decision["image_tag"] in (None, pin)
    assert decision["version"] in (None, filters.ocp_version(other if other and containerized is False else pin))
    if other and decision["version"]:
        assert filters.ocp_version(decision["pkg_version"]) == filters.ocp_version(other)


def test_a_pre_release_is_below_its_final_release():
    assert parse("v3.9.0-alpha.2") < parse("v3.9.0-rc.1") < parse("v3.9.0") < parse("v3.9.1-rc.1")
    assert max(parse("4.16.0"), parse("4.16.0-rc.1")) == parse("4.16.0")
