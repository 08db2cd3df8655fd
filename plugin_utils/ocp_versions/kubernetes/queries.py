"""What a registered `oc get` or k8s_info task asked for. Only that can tell "there are none" from "nobody asked"."""

import re
import shlex
from typing import Any, Dict, List, NamedTuple, Optional

from .fields import Object, excerpt, list_at, mapping_at, text_at
from .kinds import KINDS, Kind, kind_of_object, kind_of_resource

EVERY_NAMESPACE = "*"

# The options of `oc get` whose value may be the next word.
_TAKE_A_VALUE = """
-n --namespace -l --selector -o --output -L --label-columns -s --server --field-selector --chunk-size --sort-by
--context --cluster --user --kubeconfig --token --as --as-group --request-timeout --certificate-authority
""".split()  # noqa: SIM905
_NO_SUCH_RESOURCE = r"""the server doesn't have a resource type "([^"]+)\""""
_NO_SUCH_API = r'apiVersion "([^"]*)" and kind "([^"]+)"'
_FORBIDDEN = r'cannot (?:list|get) resource "([^"]+)" in API group "([^"]*)"'


class Query(NamedTuple):
    """A request that was answered in full."""

    kind: Kind
    namespace: str = EVERY_NAMESPACE  # empty for the login's current one
    selector: str = ""
    is_by_name: bool = False


def queries_of(result: Object) -> List[Query]:
    """A kind that the cluster does not have counts as asked for, with no objects."""
    if result.get("api_found") is False:
        kinds = [kind_of_object(name, version) for version, name in re.findall(_NO_SUCH_API, text_at(result, "msg"))]
        return [Query(kind) for kind in kinds if kind]
    if not has_failed(result):
        return _of_k8s_info(result) if "resources" in result else _of_command(result.get("cmd"))
    errors = text_at(result, "stderr")
    complaints = [line for line in errors.splitlines() if line.strip() and not line.startswith("Warning:")]
    if complaints and all(re.search(_FORBIDDEN, line) for line in complaints) and text_at(result, "stdout"):
        forbidden = forbidden_in(result)
        return [query for query in _of_command(result.get("cmd")) if query.kind not in forbidden]
    return [Query(kind) for kind in map(kind_of_resource, re.findall(_NO_SUCH_RESOURCE, errors)) if kind]


def forbidden_in(result: Object) -> List[Kind]:
    """The kinds that the login was not allowed to read."""
    refused = re.findall(_FORBIDDEN, text_at(result, "stderr") + text_at(result, "msg").replace("\\", ""))
    return [kind for kind in KINDS if (kind.plural, kind.group) in refused]


def has_failed(result: Object) -> bool:
    """`failed_when: false` does not make a failure count as an answer."""
    return bool(result.get("failed") or result.get("unreachable")) or result.get("rc") not in (None, 0)


def failure_of(result: Object) -> Optional[str]:
    """Why some of what was asked for is missing, fit for a message. None if all was answered."""
    if not has_failed(result):
        return None
    command_line = _of_command(result.get("cmd"))
    if len(command_line) == 1 and re.search(_NO_SUCH_RESOURCE, text_at(result, "stderr")):
        return None  # the one kind that was asked for does not exist
    return last_words(text_at(result, "stderr") or text_at(result, "msg") or f"exit status {result.get('rc')}")


def last_words(errors: str) -> str:
    """The end of what oc printed, without its log lines, and without any token that a server echoed."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    plain = [line for line in lines if not re.match(r"[EIW][0-9]{4} ", line)] or lines or ["no message"]
    return f"'{excerpt(plain[-1])}'"


def _of_k8s_info(result: Object) -> List[Query]:
    """Ansible keeps a task's arguments only in the results of a loop, and the newest keeps only the loop's item."""
    item = result.get(text_at(result, "ansible_loop_var") or "item")
    arguments = mapping_at(result, "invocation", "module_args") or (item if isinstance(item, dict) else {"kind": item})
    kind = kind_of_object(arguments.get("kind"), arguments.get("api_version") or arguments.get("apiVersion"))
    if kind is None:
        return []
    selector = ",".join(map(str, list_at(arguments, "label_selectors") + list_at(arguments, "field_selectors")))
    return [Query(kind, text_at(arguments, "namespace") or EVERY_NAMESPACE, selector, bool(arguments.get("name")))]


def _of_command(command: Any) -> List[Query]:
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
    kinds = (kind_of_resource(resource.partition("/")[0]) for resource in resources.split(","))
    return [Query(kind, namespace, selector, bool(names) or "/" in resources) for kind in kinds if kind]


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
