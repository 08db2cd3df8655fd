"""The command that reads a cluster with oc, and its output as objects."""

import base64
import gzip
import io
import json
import os
import re
import shlex
import zlib
from typing import Dict, List, Mapping, NamedTuple, Optional, Sequence

from ...arguments import is_switched_off
from ...caller import Variables
from ...errors import OcpError, quote
from ...host_script import host_error, read_script
from ...kubernetes import inputs, kinds, queries
from ...kubernetes.fields import excerpt
from ...kubernetes.inputs import Input
from ...kubernetes.objects import Objects
from ...kubernetes.text import MAX_CHARACTERS
from ...net.options import read_timeout
from .login import ClusterLogin

# Starting oc costs more than a request, so the table's rows share as few commands as they can.
_WHOLE = [each for each in inputs.GATHERED if each == Input(each.kind)]
_NAMED = [each for each in inputs.GATHERED if each.name]
_SELECTED = [each for each in inputs.GATHERED if each.selector]

_PREFIX = "ocp-gather "
_KILLED = 137
_IF_NO_CLUSTER = "If it is not a cluster, set ocp_hosts."
# Without a kubeconfig, oc says the first. kubectl tries its default server, and says the second.
_NO_KUBECONFIG = r"Missing or incomplete configuration info|connection to the server localhost:8080 was refused"


class _Answer(NamedTuple):
    status: int
    output: str
    errors: str


class LiveCluster(NamedTuple):
    objects: Objects
    context: str  # the kubeconfig's current one, if the command was asked to tell it


_NO_ANSWER = _Answer(status=1, output="", errors="the host sent no answer to it")
_NO_OBJECTS = _Answer(status=0, output="", errors="")


def command(login: ClusterLogin, variable: Variables) -> str:
    """The inventory's text goes in only as arguments. gather.sh describes them."""
    named = [
        {"apiVersion": "v1", "kind": each.kind.name, "metadata": {"namespace": each.namespace, "name": each.name}}
        for each in _NAMED
    ]
    arguments = (
        login.program,
        str(_seconds(variable)),
        login.kubeconfig,
        login.context,
        " ".join(each.kind.resource for each in _WHOLE),
        json.dumps({"apiVersion": "v1", "kind": "List", "items": named}),
        " ".join(map(_answer_name, _NAMED)),
        " ".join(inputs.GATEWAY_CRDS.groups),
        "" if login.context or is_switched_off(variable("ocp_runbook")) else "yes",
        *(" ".join(_request(each)).replace("!", "^") for each in _SELECTED),
    )
    script = read_script(os.path.join(os.path.dirname(__file__), "gather.sh"))
    return " ".join(map(shlex.quote, ("sh", "-c", script, "sh", *arguments)))


def resolve_paths(login: ClusterLogin, result: Mapping[str, object]) -> ClusterLogin:
    """The login with its paths as the command resolved them, or as the inventory has them if it did not run."""
    places = dict(re.findall(_PREFIX + r"(home|folder)=(/[^\r\n]*)", str(result.get("stdout", ""))))
    return login.as_seen_from(home=places["home"], folder=places["folder"]) if len(places) == 2 else login


def read_gathered(result: Mapping[str, object], variable: Variables, uses_k8s_auth: bool = False) -> LiveCluster:
    """`result` is that of the task which ran the command."""
    _seconds(variable)  # the host was not asked if a variable is wrong, so say that first
    answers = _answers(result, variable)
    if kinds.CLUSTER_VERSION.resource not in answers["kinds"].output.split():
        raise _no_cluster(answers, variable, uses_k8s_auth)
    by_input = {wanted: _answer_about(wanted, answers) for wanted in inputs.GATHERED}
    failures = {wanted: _failure(wanted, answer) for wanted, answer in by_input.items()}
    outputs = dict.fromkeys(by_input[wanted].output for wanted, failure in failures.items() if failure is None)
    objects = Objects(outcomes=failures)
    for output in outputs:
        objects.add(output)
    context = answers.get("context", _NO_ANSWER)
    is_told = not context.status and context.output.strip().isprintable()
    return LiveCluster(objects=objects, context=context.output.strip() if is_told else "")


def _request(wanted: Input) -> List[str]:
    """The words after `oc get`."""
    place = f"--namespace={wanted.namespace}" if wanted.namespace else "--all-namespaces"
    return [wanted.kind.resource, place, wanted.name or f"--selector={wanted.selector}"]


def _answer_name(wanted: Input) -> str:
    return f"{wanted.kind.plural}.{wanted.namespace}.{wanted.name}"


def _answer_about(wanted: Input, answers: Dict[str, _Answer]) -> _Answer:
    if wanted.name:  # one command asked for all the named objects, and if it failed, each has an answer of its own
        return answers.get(_answer_name(wanted), answers.get("named", _NO_ANSWER))
    existing = answers["kinds"].output.split()
    if wanted.groups:  # discovery names the CRDs, so there are no others than those that were fetched
        has_any = any(name.partition(".")[2] in wanted.groups for name in existing)
        answer = answers.get("crds", _NO_ANSWER) if has_any else _NO_OBJECTS
    elif wanted.kind.resource in existing:
        return answers.get(str(_SELECTED.index(wanted) + 1) if wanted.selector else "whole", _NO_ANSWER)
    else:
        answer = _NO_OBJECTS
    doubt = _why_discovery_may_lack(wanted.groups or [wanted.kind.group], answers)
    return _Answer(status=1, output="", errors=doubt) if doubt and not answer.status else answer


def _failure(wanted: Input, answer: _Answer) -> Optional[queries.Failure]:
    """None if the answer has every such object. When one kind is forbidden, `oc get` fails but prints the others."""
    is_forbidden = wanted.kind in queries.forbidden_in(answer.errors)
    is_of_other_kinds = queries.only_forbids(answer.errors) and not is_forbidden
    if not answer.status or (is_of_other_kinds and answer.output and answer.status != _KILLED):
        return None
    errors = "it timed out; raise ocp_oc_timeout" if answer.status == _KILLED else answer.errors
    cause = queries.oc_error(errors or f"exit status {answer.status}")
    return queries.Failure(query=queries.Query(wanted.kind), cause=cause, is_forbidden=is_forbidden)


def _why_discovery_may_lack(groups: Sequence[str], answers: Dict[str, _Answer]) -> str:
    """oc leaves out a version of a group that is down, often with no error. The server's own list still has it."""
    registered, served = answers.get("registered", _NO_ANSWER), answers.get("served", _NO_ANSWER)
    if registered.status or served.status:
        return "the cluster's API groups could not be listed"
    for version in re.findall(r'"groupVersion":\s*"([^"]+)"', registered.output):
        is_down = version not in served.output.split() or version in re.split(r"[\s:,]+", answers["kinds"].errors)
        if is_down and version.partition("/")[0] in groups:
            return f"the API {version} is unavailable; check its APIService"
    return ""


def _answers(result: Mapping[str, object], variable: Variables) -> Dict[str, _Answer]:
    """Only marked lines count, since login banners and sudo print too."""
    lines = [line.partition(_PREFIX)[2].split() for line in str(result.get("stdout", "")).splitlines()]
    if ["no-program"] in lines:
        program = quote(variable("ocp_oc") or "oc")
        raise OcpError(f"The host has no program {program}. Install oc there, or set ocp_oc. {_IF_NO_CLUSTER}")
    if ["end"] not in lines:
        what = "is unreachable" if result.get("unreachable") else "could not run the command that reads the cluster"
        raise OcpError(
            f"The host {what} ('{excerpt(host_error(result))}'). Check its connection, or set ocp_cluster_file."
        )
    try:
        answers = {
            name: _Answer(status=int(status), output=_unpacked(output), errors=_unpacked(errors))
            for _, name, status, output, errors in (words for words in lines if words[:1] == ["answer"])
        }
    except (ValueError, OSError, EOFError, zlib.error):
        answers = {}
    if "kinds" not in answers:
        raise OcpError("What the host sent of the cluster is truncated. It needs gzip, base64 and room in its TMPDIR.")
    return answers


def _unpacked(word: str) -> str:
    """It reads one character past the limit, which the reader of the text then refuses."""
    return gzip.GzipFile(fileobj=io.BytesIO(base64.b64decode(word))).read(MAX_CHARACTERS + 1).decode(errors="replace")


def _no_cluster(answers: Dict[str, _Answer], variable: Variables, uses_k8s_auth: bool) -> OcpError:
    settings = "K8S_AUTH_HOST, K8S_AUTH_SSL_CA_CERT" if uses_k8s_auth else "ocp_kubeconfig, ocp_context"
    discovery = answers["kinds"]
    if discovery.status == _KILLED:
        return OcpError(
            f"The cluster did not answer within {_seconds(variable)} s. Check its API, or raise ocp_oc_timeout."
        )
    if not discovery.status:
        doubt = _why_discovery_may_lack([kinds.CLUSTER_VERSION.group], answers)
        if doubt:
            return OcpError(f"oc could not read the cluster's ClusterVersion: {excerpt(doubt)}.")
        return OcpError(f"The cluster has no ClusterVersion, so it is not OpenShift 4. Check {settings} and its API.")
    if re.search(_NO_KUBECONFIG, discovery.errors):
        return OcpError(
            f"oc found no kubeconfig on that host. Run `oc login` there, or set ocp_kubeconfig. {_IF_NO_CLUSTER}"
        )
    words = queries.oc_error(discovery.errors)
    if "logged in" in words or "Unauthorized" in words or "credentials" in words:
        remedy = "renew K8S_AUTH_API_KEY" if uses_k8s_auth else "log in again on that host"
        return OcpError(f"The cluster refused the login ({words}). It may have expired: {remedy}.")
    return OcpError(f"oc could not read the cluster ({words}). Check {settings} and the cluster's API.")


def _seconds(variable: Variables) -> int:
    try:
        return max(round(read_timeout(variable("ocp_oc_timeout"))), 1)
    except OcpError as error:
        raise OcpError(f"ocp_oc_timeout: {error}") from None
