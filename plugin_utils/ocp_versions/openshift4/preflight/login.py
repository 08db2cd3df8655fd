"""Which oc a host runs, and what chooses its cluster: a kubeconfig and context, or kubernetes.core's K8S_AUTH_*."""

import json
import os
import posixpath
import re
from typing import Dict, List, NamedTuple

from ...arguments import find_path, flag, is_unset, may_be_a_path, path_text
from ...caller import Caller
from ...errors import OcpError
from ...net.options import path_option
from ...net.urls import split_url
from ...output.files import write_private
from ..commands import oc

_LOCAL = ("local", "ansible.builtin.local", "ansible.legacy.local")

_EXEC_API = "client.authentication.k8s.io/v1beta1"
# oc runs this for its token, which so stays in the environment. A later task may have another cluster's variables.
_PRINT_THE_TOKEN = f"""\
[ "$K8S_AUTH_HOST" = "$1" ] || {{ echo "error: K8S_AUTH_HOST is unset or has changed in this task." >&2; exit 1; }}
printf '{{"apiVersion": "{_EXEC_API}", "kind": "ExecCredential", "status": {{"token": "%s"}}}}' $K8S_AUTH_API_KEY
"""
_CLIENT_CERT, _CLIENT_KEY = ("CLIENT_CERT", "CERT_FILE"), ("CLIENT_KEY", "KEY_FILE")


class ClusterLogin(NamedTuple):
    program: str
    kubeconfig: str  # a path, several with colons between them, or empty
    context: str
    server: str = ""  # set if K8S_AUTH_HOST names the cluster; the kubeconfig then lasts only as long as the run

    def oc_command(self) -> List[str]:
        """The program and its options. Only the variable KUBECONFIG takes several files."""
        context = [f"--context={self.context}"] if self.context else []
        if ":" in self.kubeconfig:
            return ["env", f"KUBECONFIG={self.kubeconfig}", self.program, *context]
        if self.kubeconfig.startswith("~/"):  # a shell and Ansible expand a tilde only at the start of a word
            return [self.program, "--kubeconfig", self.kubeconfig, *context]
        kubeconfig = [f"--kubeconfig={self.kubeconfig}"] if self.kubeconfig else []
        return [self.program, *kubeconfig, *context]

    def for_pasting(self) -> "ClusterLogin":
        """The login for commands that someone runs later. They fail, and reach no other cluster, before `oc login`."""
        if not self.server:
            return self
        name = re.sub(r"[^\w.-]+", "_", self.server.partition("://")[2])
        return self._replace(kubeconfig=f"~/.kube/{name}", context="")

    def how_to_log_in(self) -> str:
        """A warning, or nothing if the printed commands work as they are."""
        if not self.server:
            return ""
        command = oc("login", self.server).rendered(self.for_pasting().oc_command())
        return f"K8S_AUTH_HOST names the cluster. Before you paste a command for it, log in with: {command}"

    def as_variables(self) -> Dict[str, str]:
        """The variables that would choose this cluster again. One that is empty has its default."""
        program = "" if self.program == "oc" else self.program
        return {"ocp_oc": program, "ocp_kubeconfig": self.kubeconfig, "ocp_context": self.context}

    def as_seen_from(self, home: str, folder: str) -> "ClusterLogin":
        """The login with absolute paths, which hold for a later task that has another user or working folder."""

        def absolute(path: str) -> str:
            return posixpath.join(home, path[2:]) if path.startswith("~/") else posixpath.join(folder, path)

        return self._replace(
            program=absolute(self.program) if "/" in self.program else self.program,
            kubeconfig=":".join(absolute(path) for path in self.kubeconfig.split(":") if path),
        )


def read_login(caller: Caller) -> ClusterLogin:
    variable = caller.variable
    login = ClusterLogin(
        program=_one_line("ocp_oc", variable("ocp_oc")) or "oc",
        kubeconfig=_one_line("ocp_kubeconfig", variable("ocp_kubeconfig")),
        context=_one_line("ocp_context", variable("ocp_context")),
    )
    if variable("ansible_connection") not in _LOCAL:
        return login
    if not (login.kubeconfig or login.context):
        server = read_k8s_auth_server()
        if server:
            login = login._replace(kubeconfig=write_kubeconfig(server, caller.folder), server=server)
        else:
            kubeconfig = _one_line("K8S_AUTH_KUBECONFIG", k8s_auth_setting("KUBECONFIG"))
            login = login._replace(kubeconfig=kubeconfig, context=k8s_auth_setting("CONTEXT"))
    return _find_relative_paths(login, str(variable("playbook_dir") or ""))


def _find_relative_paths(login: ClusterLogin, playbook_dir: str) -> ClusterLogin:
    """Ansible runs a local command in the playbook's folder, and not in the one where the user typed these paths."""

    def found(path: str, first_place: str) -> str:
        return path if path.startswith(("/", "~/")) else path_text(find_path(path, first_place))

    paths = [found(path, playbook_dir) for path in login.kubeconfig.split(":") if path]
    inherited = [path for path in os.environ.get("KUBECONFIG", "").split(":") if path]
    if not paths and not all(map(os.path.isabs, inherited)):
        paths = [found(path_text(path), os.curdir) for path in inherited]
    program = found(login.program, playbook_dir) if "/" in login.program else login.program
    return login._replace(program=program, kubeconfig=":".join(paths))


def _one_line(name: str, value: object) -> str:
    """The value is not quoted in the message, since it may be a kubeconfig that was pasted in place of its path."""
    text = "" if is_unset(value) else str(value).strip()
    if isinstance(value, (dict, list)) or not may_be_a_path(text):
        raise OcpError(f"{name} must be a name or a path on one line, and not the content of a file.")
    return text


def k8s_auth_setting(*names: str) -> str:
    """Most settings have two names, and the first that is set counts."""
    values = (path_text(os.environ.get("K8S_AUTH_" + name, "")).strip() for name in names)
    return next(filter(None, values), "")


def read_k8s_auth_server() -> str:
    """The API's URL, or nothing if the variables name none."""
    host = k8s_auth_setting("HOST").rstrip("/")
    if not host:
        if k8s_auth_setting("API_KEY", *_CLIENT_CERT):
            raise OcpError("K8S_AUTH_HOST is not set, so it is unknown which cluster the K8S_AUTH credentials are for.")
        return ""
    url = split_url(host if "://" in host else "https://" + host)
    if url is None or not re.fullmatch(r"https://[\w.:/\[\]-]+", url.geturl(), re.ASCII):
        raise OcpError("K8S_AUTH_HOST must be the https URL of the cluster's API, without credentials or a query.")
    return url.geturl()


def write_kubeconfig(server: str, run_folder: str) -> str:
    """It holds no secret, and goes with the run's folder. With no other cluster or user in it, it cannot mix them."""
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "k8s-auth",
        "contexts": [{"name": "k8s-auth", "context": {"cluster": "k8s-auth", "user": "k8s-auth"}}],
        "clusters": [{"name": "k8s-auth", "cluster": _kubeconfig_cluster(server)}],
        "users": [{"name": "k8s-auth", "user": _kubeconfig_user()}],
    }
    path = os.path.join(run_folder, "kubeconfig")
    try:
        write_private(path, json.dumps(config))
    except OSError as error:
        raise OcpError(f"No kubeconfig for K8S_AUTH_HOST can be written in local_tmp ({error.strerror}).") from None
    return path


def _kubeconfig_cluster(server: str) -> Dict[str, object]:
    if flag("K8S_AUTH_VERIFY_SSL", k8s_auth_setting("VALIDATE_CERTS", "VERIFY_SSL"), default=True):
        return {"server": server, "certificate-authority": _k8s_auth_path("CA_CERT", "SSL_CA_CERT")}
    return {"server": server, "insecure-skip-tls-verify": True}


def _kubeconfig_user() -> Dict[str, object]:
    """kubernetes.core would fall back on the kubeconfig's user, who may belong to another cluster."""
    if k8s_auth_setting("API_KEY"):
        if not re.fullmatch(r"[\w.~+/=:-]+", k8s_auth_setting("API_KEY"), re.ASCII):
            raise OcpError("K8S_AUTH_API_KEY must be the token alone, without `Bearer` or quotes.")
        arguments = ["-c", _PRINT_THE_TOKEN, "sh", os.environ["K8S_AUTH_HOST"]]
        return {"exec": {"apiVersion": _EXEC_API, "command": "sh", "args": arguments}}
    if k8s_auth_setting(*_CLIENT_CERT) and k8s_auth_setting(*_CLIENT_KEY):
        return {"client-certificate": _k8s_auth_path(*_CLIENT_CERT), "client-key": _k8s_auth_path(*_CLIENT_KEY)}
    raise OcpError(
        "K8S_AUTH_HOST is set without a token or a client certificate, and a kubeconfig's credentials may be another "
        "cluster's. Set K8S_AUTH_API_KEY too, or choose the cluster with ocp_kubeconfig or ocp_context."
    )


def _k8s_auth_path(*names: str) -> str:
    name = "K8S_AUTH_" + names[-1]
    return path_text(path_option({name: k8s_auth_setting(*names)}, name))
