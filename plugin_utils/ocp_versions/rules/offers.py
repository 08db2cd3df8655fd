"""What a repository or a registry offers, from whatever form the playbook has it in."""

import re
from typing import List, Mapping, Sequence

from ..errors import OcpError, quote
from .arguments import items
from .grammar import parse, reported_versions
from .version import Version
from .version_input import command_output, read_or_latest

MAX_ENTRIES = 250000

# Ansible and upstream each renamed the key once.
_REPOQUERY_KEYS = ("results", "module_results", "ansible_module_results")


def offered(source: object, rpm: bool = False) -> List[Version]:
    """The precise versions in a source, in its own order."""
    return [version for version in named(source, rpm) if version.precise]


def named(source: object, rpm: bool = False) -> List[Version]:
    """As `offered`, except that a source of one single version may be floating."""
    if isinstance(source, str):
        if "\n" in source or not source.strip():
            return _from_lines(source, rpm)
    elif isinstance(source, (list, tuple)):
        return _from_entries(source, rpm)
    elif isinstance(source, Mapping):
        return _from_result(source, rpm)
    try:
        version = read_or_latest(source, rpm)
    except OcpError:
        words = items("source", source)
        if not isinstance(source, str) or words == [source.strip()]:
            raise
        # A list typed on one line. Here a word that is no version is a typing error.
        _check_size(words)
        return [found for found in (read_or_latest(word, rpm) for word in words) if found and found.precise]
    return [version] if version else []


def _from_result(result: Mapping[str, object], rpm: bool) -> List[Version]:
    if result.get("skipped"):
        raise OcpError("The task that should list the versions was skipped. Give this task the same `when:`.")
    output = command_output(result)
    for answer in (result, *(result.get(key) for key in _REPOQUERY_KEYS)):
        if isinstance(answer, Mapping) and ("package_found" in answer or "versions" in answer):
            command_output({"rc": answer.get("returncode"), "stderr": answer.get("stderr")})
            versions = answer.get("versions")
            if not isinstance(versions, Mapping):
                return []
            return offered(versions.get("available_versions_full") or versions.get("available_versions") or [], True)
    if "stdout" not in result:
        raise OcpError(f"{quote(result)} lists no versions. Pass a list, or a registered command or repoquery result.")
    return _from_lines(output, rpm)


def _from_lines(text: str, rpm: bool) -> List[Version]:
    # yum breaks a line after a long package name.
    unwrapped = re.sub(r"(?<=[a-z0-9])(\.(?:noarch|x86_64|ppc64le|s390x|aarch64))\r?\n {8,}", r"\1 ", text)
    return _from_entries(unwrapped.splitlines(), rpm)


def _from_entries(entries: Sequence[object], rpm: bool) -> List[Version]:
    _check_size(entries)
    lines = [entry for entry in entries if isinstance(entry, str)]
    versions = []
    for line in reported_versions([line for line in lines if " " in line]) + lines:
        try:
            version = parse(line, rpm)
        except OcpError:
            continue
        if version and version.precise:
            versions.append(version)
    return versions


def _check_size(entries: Sequence[object]) -> None:
    if len(entries) > MAX_ENTRIES:
        raise OcpError(f"The source has {len(entries)} entries, and the limit is {MAX_ENTRIES}. Narrow the query.")
