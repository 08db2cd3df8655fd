"""The command that reads a cluster with oc, and its output as objects."""

import base64
import gzip
import io
import json
import os
import re
import shlex
import zlib
from typing import Dict, List, Mapping, NamedTuple, Sequence

from ...caller import Variables
from ...errors import OcpError, quote
from ...host_script import as_one_line, host_error
from ...inputs.arguments import is_switched_off
from ...kubernetes import inputs, kinds, queries
from ...kubernetes.fields import Object, excerpt
from ...kubernetes.inputs import Input
from ...kubernetes.kinds import Kind
from ...kubernetes.text import MAX_CHARACTERS
from ...net.options import read_timeout
from .login import Login

# Starting oc costs more than a request, so the table's rows share as few commands as they can.
_WHOLE = [each for each in inputs.GATHERED if each == Input(each.kind)]
_NAMED = [each for each in inputs.GATHERED if each.name]
_SELECTED = [each for each in inputs.GATHERED if each.selector]

_PREFIX = "ocp-gather "
_KILLED = 137
# Without a kubeconfig, oc says the first. kubectl tries its default server, and says the second.
_NO_KUBECONFIG = r"Missing or incomplete configuration info|connection to the server localhost:8080 was refused"


class _Answer(NamedTuple):
    status: int
    output: str
    errors: str


_NO_ANSWER = _Answer(status=1, output="", errors="the host sent no answer to it")


def command(login: Login, variable: Variables) -> str:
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
        " ".join(map(_as_one_word, _NAMED)),
        " ".join(inputs.GATEWAY_CRDS.groups),
        "" if login.context or is_switched_off(variable("ocp_runbook")) else "yes",
        *(" ".join(_request(each)).replace("!", "^") for each in _SELECTED),
    )
    script = as_one_line(os.path.join(os.path.dirname(__file__), "gather.sh"))
    return " ".join(map(shlex.quote, ("sh", "-c", script, "sh", *arguments)))


def with_absolute_paths(login: Login, result: Mapping[str, object]) -> Login:
    """As the command resolved them. If it did not run, they stay as the inventory has them."""
    places = dict(re.findall(_PREFIX + r"(home|folder)=(/[^\r\n]*)", str(result.get("stdout", ""))))
    return login.as_seen_from(home=places["home"], folder=places["folder"]) if len(places) == 2 else login


def with_the_current_context(login: Login, result: Mapping[str, object], variable: Variables) -> Login:
    """A runbook is pasted days later, when the current context may be another cluster's."""
    try:
        answer = _answers(result, variable).get("context", _NO_ANSWER)
    except OcpError:  # the objects are from a file, or the plan has this error
        return login
    context = answer.output.strip()
    return login._replace(context=context) if not answer.status and context.isprintable() else login


def read_gathered(result: Mapping[str, object], variable: Variables, uses_k8s_auth: bool = False) -> List[Object]:
    """What the command printed, as the results that `oc get` tasks would have registered."""
    _seconds(variable)  # the host was not asked if a variable is wrong, so say that first
    answers = _answers(result, variable)
    existing = set(answers["kinds"].output.split())
    if kinds.CLUSTER_VERSION.resource not in existing:
        raise _no_cluster(answers, variable, uses_k8s_auth)
    together = ",".join(each.kind.resource for each in _WHOLE if each.kind.resource in existing)
    results = [_as_a_result([together, "--all-namespaces"], answers.get("whole", _NO_ANSWER))]
    for number, each in enumerate(_SELECTED, 1):
        if each.kind.resource in existing:
            results.append(_as_a_result(_request(each), answers.get(str(number), _NO_ANSWER)))
    results += _of_named_objects(answers)
    results += _of_gateway_crds(existing=sorted(existing), answers=answers)
    absent = [each.kind for each in (*_WHOLE, *_SELECTED) if each.kind.resource not in existing]
    return results + [_of_an_absent_kind(kind, [kind.group], answers) for kind in absent]


def _request(wanted: Input) -> List[str]:
    """The words after `oc get`."""
    place = f"--namespace={wanted.namespace}" if wanted.namespace else "--all-namespaces"
    return [wanted.kind.resource, place, wanted.name or f"--selector={wanted.selector}"]


def _as_one_word(wanted: Input) -> str:
    return f"{wanted.kind.plural}.{wanted.namespace}.{wanted.name}"


def _of_named_objects(answers: Dict[str, _Answer]) -> List[Object]:
    """One command asked for them all. If it failed, each has an answer of its own."""
    together = answers.get("named", _NO_ANSWER)
    results: List[Object] = [] if together.status else [{"stdout": together.output}]
    for wanted in _NAMED:
        own = answers.get(_as_one_word(wanted), together._replace(output=""))
        results.append(_as_a_result(_request(wanted), own))
    return results


def _of_gateway_crds(existing: Sequence[str], answers: Dict[str, _Answer]) -> List[Object]:
    """Discovery names the CRDs, so once those are fetched there are no others."""
    groups = inputs.GATEWAY_CRDS.groups
    names = [name for name in existing if name.partition(".")[2] in groups]
    fetched = [_as_a_result([kinds.CRD.resource, *names], answers.get("crds", _NO_ANSWER))] if names else []
    if any(each["rc"] for each in fetched):
        return fetched
    return [*fetched, _of_an_absent_kind(kinds.CRD, groups, answers)]


def _of_an_absent_kind(kind: Kind, groups: Sequence[str], answers: Dict[str, _Answer]) -> Object:
    """What discovery leaves out has no objects, unless its API group is down."""
    doubt = _why_discovery_may_lack(groups, answers)
    answer = _Answer(status=1 if doubt else 0, output="", errors=doubt)
    return _as_a_result([kind.resource, "--all-namespaces"], answer)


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
        raise OcpError(f"The host has no program {program}. Install oc there, or set ocp_oc.")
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
        return OcpError("oc found no kubeconfig on that host. Run `oc login` there, or set ocp_kubeconfig.")
    words = queries.oc_error(discovery.errors)
    if "logged in" in words or "Unauthorized" in words or "credentials" in words:
        remedy = "renew K8S_AUTH_API_KEY" if uses_k8s_auth else "log in again on that host"
        return OcpError(f"The cluster refused the login ({words}). It may have expired: {remedy}.")
    return OcpError(f"oc could not read the cluster ({words}). Check {settings} and the cluster's API.")


def _as_a_result(request: Sequence[str], answer: _Answer) -> Object:
    is_killed = answer.status == _KILLED
    errors = "it timed out; raise ocp_oc_timeout" if is_killed else answer.errors
    return {
        "cmd": ["oc", "get", *request],
        "rc": answer.status,
        "stdout": "" if is_killed else answer.output,
        "stderr": errors,
    }


def _seconds(variable: Variables) -> int:
    try:
        return max(round(read_timeout(variable("ocp_oc_timeout"))), 1)
    except OcpError as error:
        raise OcpError(f"ocp_oc_timeout: {error}") from None
