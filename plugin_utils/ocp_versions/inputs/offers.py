"""What a repository or a registry offers, from whatever form the playbook has it in."""

import json
import re
from typing import Dict, List, Mapping, Optional, Sequence

from ..arguments import items
from ..errors import OcpError, quote
from ..versions.grammar import package_of, parse, parse_plain
from ..versions.releases import OPENSHIFT_4, OWN_PACKAGE, PART_PACKAGE
from ..versions.version import Version
from . import tool_output
from .tool_output import one_package_a_line
from .version_input import command_output, read, read_or_latest, version_in

MAX_ENTRIES = 250000

# Ansible and upstream each renamed the key once.
_REPOQUERY_KEYS = ("results", "module_results", "ansible_module_results")
_JOINED_TAGS = r"[\w.,-]+"  # `lookup` joins a list with commas, where `query` leaves it a list

_TAG_KEYS = ("Tags", "RepoTags", "tags")  # of `skopeo list-tags`, of `skopeo inspect`, and of the registry's own API
_ROW = r"""(?xm)
    ^(\S+?)                                     # REPOSITORY
    (?::|[ \t]+)(\w[\w.-]*)                     # TAG, which some versions of Docker join to it
    (?:[ \t]+(?:sha256:[0-9a-f]{64}|<none>))?   # DIGEST
    [ \t]+(?:sha256:)?[0-9a-f]{12,64}\b         # IMAGE ID
"""
# A host holds other images too, such as etcd 3.2.15. Satellite joins the parts of a name with _ and -.
_OWN_IMAGE = r"(?:.*[/_-])?(?:ose|origin)"
_PART_IMAGE = r"(?:.*[/_-])?(?:(?:ose|origin)-[a-z-]+|openshift3?[/_](?:node|openvswitch))"


def offered(source: object, rpm: bool = False) -> List[Version]:
    """The precise versions in a source."""
    return [version for version in named(source, rpm) if version.precise]


def offered_images(source: object) -> List[Version]:
    """The precise versions in a source of images, with bare versions told apart from tags.

    `want='version'` and ocp_available_versions give bare versions. From 4 up a tag has no v either, so there a list
    is assumed to have pulled tags.
    """
    entries = [] if isinstance(source, Mapping) else items("images", source)
    texts = {entry for entry in entries if isinstance(entry, str)}
    is_a_list = isinstance(source, (list, tuple)) or len(entries) > 1
    return [
        version._replace(is_any_build=version.bare in texts and not (is_a_list and version.numbers >= OPENSHIFT_4))
        for version in offered(source)
    ]


def named(source: object, rpm: bool = False) -> List[Version]:
    """The versions in a source. They are precise, except that a source of one single version may be floating."""
    if isinstance(source, str):
        plain = parse_plain(source)
        return [_mark_short_rpm(plain, rpm)] if plain else _read_text(source, rpm)
    if isinstance(source, (list, tuple)):
        looped = _entries_in_a_loop(source)
        return _read_entries(source if looped is None else looped, rpm)
    if isinstance(source, Mapping) and not version_in(source):
        return _read_result(source, rpm)
    return [read(source)]


def _read_text(source: str, rpm: bool) -> List[Version]:
    if "\n" in source or not source.strip() or tags_in_text(source) is not None:
        return _read_entries([source], rpm)
    try:
        version = read_or_latest(source, rpm)
    except OcpError:
        words = items("source", source)
        if words == [source.strip()] or re.search(r"\{|: ", source):
            raise
        _check_size(words)
        # A repository may have any tags, such as signatures, beside those of its versions.
        tags = _read_entries(words, rpm) if re.fullmatch(_JOINED_TAGS, source) else []
        if tags:
            return tags
        # A list typed on one line. Here a word that is no version is a typing error.
        return _read_entries([word for word in words if read_or_latest(word, rpm)], rpm)
    package = package_of(source)
    is_openshift = package is None or _openshift_packages([package])
    return [_mark_short_rpm(version, rpm)] if version and is_openshift else []


def _read_result(result: Mapping[str, object], rpm: bool) -> List[Version]:
    entries = _entries_in(result)
    if entries is not None:
        return _read_entries(entries, rpm)
    reported = tool_output.read_document(result)
    if reported is None:
        raise _unknown_shape(result)
    return named(reported.version)


def _entries_in(result: Mapping[str, object]) -> Optional[List[object]]:
    """What a registered result or a document lists. None if it is of no shape that lists versions."""
    if result.get("skipped"):
        raise OcpError("The task that should list the versions was skipped. Give this task the same `when:`.")
    output = command_output(result)
    for answer in (result, *(result.get(key) for key in _REPOQUERY_KEYS)):
        if isinstance(answer, Mapping) and ("package_found" in answer or "versions" in answer):
            command_output({"rc": answer.get("returncode"), "stderr": answer.get("stderr")})
            versions = answer.get("versions")
            if not isinstance(versions, Mapping):
                return []
            listed = versions.get("available_versions_full") or versions.get("available_versions")
            return [f"-{version}" for version in items("available_versions", listed)]  # the dash marks an RPM
    if "stdout" in result:
        return [output]
    tags = tags_in_document(result)
    if tags is not None:
        return [*tags]
    looped = _entries_in_a_loop(result.get("results"))
    return _packages_in(result) if looped is None else looped


def _entries_in_a_loop(results: object) -> Optional[List[object]]:
    """What all the items of a loop list, less those that were skipped. None unless these are a loop's results."""
    if not isinstance(results, (list, tuple)) or not results or not all(isinstance(item, Mapping) for item in results):
        return None
    listed = [_entries_in(item) for item in results if not item.get("skipped")]
    return None if None in listed else [entry for entries in listed for entry in entries or ()]


def _packages_in(result: Mapping[str, object]) -> Optional[List[object]]:
    """The packages in a result of `yum: list=` or `package_facts`, or in the facts themselves."""
    inner = result.get("ansible_facts") or result.get("packages")
    if isinstance(inner, Mapping):
        return _packages_in(inner)
    if _is_package(result):
        return [result]
    lists = [result["results"]] if "results" in result else list(result.values())
    if not all(isinstance(each, list) for each in lists):
        return None
    entries = [entry for each in lists if isinstance(each, list) for entry in each]
    if not entries:
        return [] if "results" in result else None  # only yum's result can be known by its shape when it is empty
    return entries if all(map(_is_package, entries)) else None


def _is_package(entry: object) -> bool:
    return isinstance(entry, Mapping) and "name" in entry and "version" in entry


def _read_entries(entries: Sequence[object], rpm: bool) -> List[Version]:
    """An entry may be one line or many, so a command's stdout and its stdout_lines offer the same."""
    _check_size(entries)
    text = "\n".join(_expand_json(entry) if isinstance(entry, str) else _line_of(entry) for entry in entries)
    lines = one_package_a_line(text) + (tags_in_text(text) or [])
    _check_size(lines)
    reported = [report.version for report in tool_output.read_text(text)] if tool_output.may_be_output(text) else []
    by_package: Dict[Optional[str], List[Version]] = {}  # None is for a bare version or a tag
    for line in filter(None, reported + lines):
        try:
            version = parse(line, rpm)
        except OcpError:
            continue
        version = version and _mark_short_rpm(version, rpm)
        if version and version.precise:
            by_package.setdefault(package_of(line), []).append(version)
    packages = _openshift_packages([package for package in by_package if package])
    return [version for package in (None, *packages) for version in by_package.get(package, ())]


def _expand_json(entry: str) -> str:
    """Several commands' JSON cannot be read once it is joined, so each becomes one tag a line."""
    tags = tags_in_text(entry) if entry.startswith("{") else None
    return entry if tags is None else "\n".join(tags)


def _mark_short_rpm(version: Version, rpm: bool) -> Version:
    """Mark an RPM that has fewer numbers than its release's precise tags, so that it counts as one build."""
    return version._replace(is_an_rpm=True) if not version.precise and (rpm or version.rpm_release) else version


def _line_of(entry: object) -> str:
    if isinstance(entry, Mapping) and _is_package(entry):
        line = "-".join(str(entry[key]) for key in ("name", "version", "release") if entry.get(key))
        return line if package_of(line) else ""
    if entry is None or type(entry) in (int, float):  # what YAML makes of some floating tags
        return ""
    looked_up = version_in(entry)
    if looked_up:
        return looked_up
    reported = tool_output.read_document([entry])
    if reported is None:
        raise _unknown_shape(entry)
    return reported.version


def _openshift_packages(packages: List[str]) -> List[str]:
    """OpenShift's own package, or its parts where it is not listed. Any other has numbers of its own."""
    own = [name for name in packages if re.fullmatch(OWN_PACKAGE, name)]
    return own or [name for name in packages if re.fullmatch(PART_PACKAGE, name)]


def _unknown_shape(value: object) -> OcpError:
    return OcpError(
        f"{quote(value)} lists no versions. Pass a flat list of versions, or the registered result of a command, "
        "`yum: list=`, package_facts or repoquery."
    )


def _check_size(entries: Sequence[object]) -> None:
    if len(entries) > MAX_ENTRIES:
        raise OcpError(f"The source has {len(entries)} entries, and the limit is {MAX_ENTRIES}. Narrow the query.")


def tags_in_document(document: object) -> Optional[List[str]]:
    """None unless it lists a repository's tags."""
    if not isinstance(document, Mapping):
        return None
    found = next((document[key] for key in _TAG_KEYS if isinstance(document.get(key), list)), None)
    return None if found is None else list(map(str, found))


def tags_in_text(text: str) -> Optional[List[str]]:
    """None unless it is such a listing. Of a host's images, the parts count only where OpenShift's own is absent."""
    if text.lstrip().startswith("{"):
        try:
            return tags_in_document(json.loads(text))
        except (ValueError, RecursionError):
            return None
    rows = re.findall(_ROW, text) if " " in text else []
    own = [tag for name, tag in rows if re.fullmatch(_OWN_IMAGE, name)]
    parts = [tag for name, tag in rows if re.fullmatch(_PART_IMAGE, name)]
    return (own or parts) if rows else None
