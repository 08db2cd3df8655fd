"""As much of oc as the steps use, on objects in memory. test_real_oc.py runs the same commands with the real one."""

import re
from itertools import takewhile

import yaml

from ocp_versions.kubernetes import kinds

from .controllers import INSTALL_PLAN, MANAGERS, annotations, name


def merge(document, patch):
    for key, value in patch.items():
        if value is None:
            document.pop(key, None)
        elif isinstance(value, dict):
            merge(document.setdefault(key, {}), value)
        else:
            document[key] = value


def _named(cluster, words):
    """The objects that a command names, with None for one that does not exist."""
    words = list(takewhile(lambda word: not word.startswith("-"), words))
    for resource, wanted in (
        [word.split("/") for word in words] if "/" in words[0] else [(words[0], w) for w in words[1:]]
    ):
        kind = next(each for each in (kinds.NODE, *kinds.KINDS, INSTALL_PLAN) if each.resource.startswith(resource))
        yield next((each for each in cluster.of(kind) if name(each) == wanted), None)


def change(cluster, command):
    verb, *words = command
    spec, status = cluster.version["spec"], cluster.version["status"]
    if verb == "patch":
        (document,) = _named(cluster, words)
        assert name(document) not in MANAGERS, "its manager would undo that"
        merge(document, yaml.safe_load(words[-1]))
    elif verb == "annotate":
        (document,) = _named(cluster, words[1:])
        key, is_set, value = words[-1].partition("=")
        merge(annotations(document), {key: value} if is_set else {key.removesuffix("-"): None})
    elif verb == "set":
        (document,) = _named(cluster, words[1:])
        merge(document, {"data": dict([words[-1].split("=")])})
    elif words[1] == "channel":
        spec["channel"] = words[2]
    elif words[1] == "--to":
        (spec["desiredUpdate"],) = [each for each in status["availableUpdates"] if each["version"] == words[2]]
    else:
        assert (words[1], words[3:]) == ("--to-image", ["--allow-explicit-upgrade"])
        spec["desiredUpdate"] = {"image": words[2]}


def is_there(cluster, command):
    """Whether a wait would succeed now."""
    verb, *words, goal, limit = command
    assert (verb, bool(re.fullmatch(r"--timeout=\d+m", limit))) == ("wait", True)
    documents = list(_named(cluster, words))
    if goal == "--for=delete":
        return not any(documents)
    assert all(documents), "oc fails at once for an object that does not exist"
    goal = re.sub(r"condition=(\w+)$", r'jsonpath={.status.conditions[?(@.type=="\1")].status}=True', goal)
    path, wanted = re.fullmatch(r"--for=jsonpath=\{(.*)\}=?(.*)", goal).groups()
    values = [_at(document, path) for document in documents]
    return all(value == wanted if wanted else value for value in values)


def _at(value, path):
    for key, position, field, text in re.findall(r'\.(\w+)|\[(\d+)\]|\[\?\(@\.(\w+)=="(.*?)"\)\]', path):
        assert value is not None or not field, "oc fails at once on a filter of null"
        if value is not None and key:
            value = value.get(key)
        elif value is not None:
            value = value[int(position)] if position else next((each for each in value if each[field] == text), None)
    return value
