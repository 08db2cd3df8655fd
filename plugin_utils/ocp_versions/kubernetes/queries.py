"""What a registered `oc get` or k8s_info task asked for. Only that can tell "there are none" from "nobody asked"."""

import re
import shlex
from typing import Any, Dict, List, NamedTuple, Optional, Tuple

from .fields import Object, excerpt, list_at, mapping_at, text_at
from .inputs import Input
from .kinds import KINDS, Kind, kind_of_object, kind_of_resource

EVERY_NAMESPACE = "*"

# The options of `oc get` whose value may be the next word.
_TAKE_A_VALUE = """
-n --namespace -l --selector -o --output -L --label-columns -s --server --field-selector --chunk-size --sort-by
--context --cluster --user --kubeconfig --token --as --as-group --request-timeout --certificate-authority
""".split()  # noqa: SIM905
_NO_SUCH_RESOURCE = r"""the server doesn't have a resource type "([^"]+)\""""
_GROUP_THAT_IS_DOWN = r"couldn't get resource list for ([a-z0-9.-]+)/"
_NO_SUCH_OBJECT = r'\(NotFound\): \S+ "[^"]+" not found'
_NO_SUCH_API = r'apiVersion "([^"]*)" and kind "([^"]+)"'
_FORBIDDEN = r'cannot (?:list|get) resource "([^"]+)" in API group "([^"]*)"'


class Query(NamedTuple):
    """A request for objects of one kind."""

    kind: Kind
    namespace: str = EVERY_NAMESPACE  # empty for the login's current one
    selector: str = ""
    names: Tuple[str, ...] = ()

    def covers(self, wanted: Input) -> bool:
        """Whether its answer would hold every such object."""
        return (
            self.touches(wanted)
            and (not self.names or wanted.name in self.names)
            and self.selector in ("", wanted.selector)
            and (not self.kind.is_namespaced or self.namespace in (EVERY_NAMESPACE, wanted.namespace or None))
        )

    def touches(self, wanted: Input) -> bool:
        """Whether it was meant to find any such object."""
        if self.kind != wanted.kind:
            return False
        if not wanted.namespace:
            return True
        is_for_its_name = wanted.name in self.names if self.names else self.selector in ("", wanted.selector)
        return is_for_its_name and self.namespace in (EVERY_NAMESPACE, wanted.namespace)


class Failure(NamedTuple):
    """A request that was not answered."""

    query: Optional[Query]  # None if the input does not show what was asked for
    cause: str  # fit for a message
    is_forbidden: bool = False


class MissingObjects(NamedTuple):
    """Objects that are not all there."""

    wanted: Input
    why: str
    has_failed: bool  # an attempt to get them fell short, which is worse than that nobody asked


def queries_of(result: Object) -> List[Query]:
    """The queries that were answered in full. A kind that the cluster does not have counts, with no objects."""
    if result.get("api_found") is False:
        kinds = [kind_of_object(name, version) for version, name in re.findall(_NO_SUCH_API, text_at(result, "msg"))]
        return [Query(kind) for kind in kinds if kind]
    if not has_failed(result):
        return _asked_in(result)
    errors = text_at(result, "stderr")
    complaints = complaints_in(errors)
    if complaints and all(re.search(_NO_SUCH_OBJECT, line) for line in complaints):
        return [query for query in _asked_in(result) if query.names]
    if only_forbids(errors) and text_at(result, "stdout"):
        forbidden = forbidden_in(errors)
        return [query for query in _asked_in(result) if query.kind not in forbidden]
    unknown = map(kind_of_resource, re.findall(_NO_SUCH_RESOURCE, errors))
    # oc says the same of a kind whose API group is down.
    return [Query(kind) for kind in unknown if kind and kind.group not in re.findall(_GROUP_THAT_IS_DOWN, errors)]


def failures_of(result: Object) -> List[Failure]:
    if not has_failed(result):
        return []
    cause = oc_error(text_at(result, "stderr") or text_at(result, "msg") or f"exit status {result.get('rc')}")
    forbidden = forbidden_in(text_at(result, "stderr") + text_at(result, "msg").replace("\\", ""))
    answered = {query.kind for query in queries_of(result)}
    asked = _asked_in(result) or [Query(kind) for kind in forbidden]
    if not asked:
        return [Failure(query=None, cause=cause)]
    return [
        Failure(query=query, cause=cause, is_forbidden=query.kind in forbidden)
        for query in asked
        if query.kind not in answered
    ]


def _asked_in(result: Object) -> List[Query]:
    return _command_queries(result["cmd"]) if "cmd" in result else _k8s_info_queries(result)


def forbidden_in(errors: str) -> List[Kind]:
    refused = re.findall(_FORBIDDEN, errors)
    return [kind for kind in KINDS if (kind.plural, kind.group) in refused]


def only_forbids(errors: str) -> bool:
    complaints = complaints_in(errors)
    return bool(complaints) and all(re.search(_FORBIDDEN, line) for line in complaints)


def has_failed(result: Object) -> bool:
    """`failed_when: false` does not make a failure count as an answer."""
    return bool(result.get("failed") or result.get("unreachable")) or result.get("rc") not in (None, 0)


def complaints_in(errors: str) -> List[str]:
    """The lines of oc's errors, without the warnings and log lines that it prints for any API group that is down."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    return [line for line in lines if not re.match(r"Warning:|[EIW][0-9]{4} ", line)]


def oc_error(errors: str) -> str:
    """The end of what oc printed, without its log lines, and without any token that a server echoed."""
    plain = complaints_in(errors) or errors.strip().splitlines() or ["no message"]
    return f"'{excerpt(plain[-1])}'"


def _k8s_info_queries(result: Object) -> List[Query]:
    """Ansible keeps a task's arguments only in the results of a loop, and the newest keeps only the loop's item."""
    item = result.get(text_at(result, "ansible_loop_var") or "item")
    of_the_item = item if isinstance(item, dict) else {"kind": item}
    arguments = mapping_at(result, "invocation", "module_args") or of_the_item
    kind = kind_of_object(arguments.get("kind"), arguments.get("api_version") or arguments.get("apiVersion"))
    if kind is None:
        return []
    selector = ",".join(map(str, list_at(arguments, "label_selectors") + list_at(arguments, "field_selectors")))
    names = (text_at(arguments, "name"),) if arguments.get("name") else ()
    return [Query(kind, namespace=text_at(arguments, "namespace") or EVERY_NAMESPACE, selector=selector, names=names)]


def _command_queries(command: Any) -> List[Query]:
    words = _words(command)
    options: Dict[str, str] = {}
    operands = []
    remaining = iter(words[1:])
    for word in remaining:
        name, equals, value = word.partition("=")
        if re.match(r"-[nlo][^=]", word):
            options[word[:2]] = word[2:]
        elif word.startswith("-"):
            options[name] = next(remaining, "") if name in _TAKE_A_VALUE and not equals else value
        else:
            operands.append(word)
    if "get" not in operands[:-1]:
        return []
    resources, *names = operands[operands.index("get") + 1 :]
    is_everywhere = "-A" in options or "--all-namespaces" in options
    namespace = EVERY_NAMESPACE if is_everywhere else options.get("-n") or options.get("--namespace", "")
    selector = ",".join(options[name] for name in ("-l", "--selector", "--field-selector") if name in options)
    if "/" in resources:  # each operand is KIND/NAME
        asked = [(operand.partition("/")[0], [operand.partition("/")[2]]) for operand in (resources, *names)]
    else:
        asked = [(resource, names) for resource in resources.split(",")]
    found = [(kind_of_resource(resource), tuple(its_names)) for resource, its_names in asked]
    return [Query(kind, namespace=namespace, selector=selector, names=its_names) for kind, its_names in found if kind]


def _words(command: Any) -> List[str]:
    """A shell line that pipes or chains commands may have dropped objects or hidden a failure, so it shows nothing."""
    if isinstance(command, list):
        return list(map(str, command))
    if not isinstance(command, str) or re.search(r"[|;&>\n]", command.strip()):
        return []
    try:
        return shlex.split(command)
    except ValueError:
        return []
