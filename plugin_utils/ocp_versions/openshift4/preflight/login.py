"""Which oc a host runs, and the kubeconfig and context that choose its cluster."""

import os
import posixpath
import re
from typing import Dict, List, NamedTuple

from ...arguments import find_path, is_unset, may_be_a_path, path_text
from ...caller import Caller
from ...errors import OcpError
from ..upgrade_plan.commands import oc
from . import k8s_auth

_LOCAL = ("local", "ansible.builtin.local", "ansible.legacy.local")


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
        server = k8s_auth.read_k8s_auth_server()
        if server:
            login = login._replace(kubeconfig=k8s_auth.write_kubeconfig(server, caller.folder), server=server)
        else:
            kubeconfig = _one_line("K8S_AUTH_KUBECONFIG", k8s_auth.k8s_auth_setting("KUBECONFIG"))
            login = login._replace(kubeconfig=kubeconfig, context=k8s_auth.k8s_auth_setting("CONTEXT"))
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
