"""A real kube-apiserver and etcd on loopback, with OpenShift's kinds as custom resources. No controller runs."""

import json
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Iterator, List, Optional, Sequence

from ocp_versions.kubernetes import inputs, kinds
from ocp_versions.kubernetes.kinds import Kind, kind_of_object

from .certificates import Authority
from .clusters import Object, api_version

USERS = ("admin", "reader", "limited")  # each has the token that `token_of` gives

# What OpenShift adds to Kubernetes, of the kinds that preflight4.yml reads.
OPENSHIFT_KINDS = [
    each.kind
    for each in inputs.GATHERED
    if each.kind.group.endswith(("openshift.io", "coreos.com", "operatorframework.io"))
]

_SECONDS_TO_START = 180


def token_of(user: str) -> str:
    return f"sha256~the-token-of-{user}"


class ApiServer:
    def __init__(self, port: int, authority: Authority) -> None:
        self.port = port
        self._authority = authority
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=authority.path))
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)

    def kubeconfig(self, path: Path, user: str, port: Optional[int] = None) -> Path:
        """Its context is named for the user. `port` is that of something in front of the server."""
        cluster = {"server": f"https://127.0.0.1:{port or self.port}", "certificate-authority": self._authority.path}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": user,
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": user, "user": {"token": token_of(user)}}],
            "contexts": [{"name": user, "context": {"cluster": "test", "user": user}}],
        }
        path.write_text(json.dumps(config))
        return path

    def define(self, defined: Sequence[Kind]) -> None:
        """With no status subresource, so that one request stores an object's status too."""
        schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
        for kind in defined:
            spec = {
                "group": kind.group,
                "scope": "Namespaced" if kind.is_namespaced else "Cluster",
                "names": {"kind": kind.name, "plural": kind.plural, "shortNames": kind.short_names},
                "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
            }
            metadata = {"name": kind.resource}
            self.create(
                {"apiVersion": api_version(kinds.CRD), "kind": kinds.CRD.name, "metadata": metadata, "spec": spec}
            )
        for kind in defined:
            self.wait_for(f"/apis/{kind.group}/v1/{kind.plural}")

    def create(self, document: Object) -> None:
        namespace = document["metadata"].get("namespace")
        if namespace:
            with suppress(urllib.error.HTTPError):  # it exists already
                self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
        self._send(_collection_of(document), document)

    def items(self, kind: Kind) -> List[Object]:
        own = {"apiVersion": api_version(kind), "kind": kind.name}
        return [{**own, **item} for item in self._send(_collection_of({**own, "metadata": {}}))["items"]]

    def patch(self, document: Object, change: Object) -> None:
        path = f"{_collection_of(document)}/{document['metadata']['name']}"
        if document["kind"] == kinds.NODE.name and "status" in change:
            self._send(f"{path}/status", {"status": change["status"]}, "PATCH")
        self._send(path, change, "PATCH")

    def delete(self, document: Object) -> None:
        self._send(f"{_collection_of(document)}/{document['metadata']['name']}", method="DELETE")

    def wait_for(self, path: str) -> None:
        end = time.monotonic() + _SECONDS_TO_START
        while True:
            try:
                self._send(path)
                return
            except OSError:
                if time.monotonic() > end:
                    raise
                time.sleep(0.1)

    def _send(self, path: str, body: Optional[Object] = None, method: Optional[str] = None) -> Any:
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": "Bearer " + token_of("admin"), "Content-Type": content_type}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"https://127.0.0.1:{self.port}{path}", data, headers, method=method)
        with self._opener.open(request, timeout=60) as reply:
            return json.load(reply) if reply.headers.get_content_type() == "application/json" else None


def _collection_of(document: Object) -> str:
    kind = kind_of_object(document["kind"], document["apiVersion"])
    plural = kind.plural if kind else document["kind"].lower() + "s"
    namespace = document["metadata"].get("namespace")
    root = "/api/v1" if document["apiVersion"] == "v1" else "/apis/" + document["apiVersion"]
    return f"{root}{f'/namespaces/{namespace}' if namespace else ''}/{plural}"


@contextmanager
def api_server(folder: Path) -> Iterator[ApiServer]:
    """`etcd` and `kube-apiserver` must be on PATH. Their logs, and that of every request, go into `folder`."""
    authority = Authority(folder)
    certificate, key = authority.server
    port, etcd_port, peer_port = _free_ports(3)
    etcd, peer = f"http://127.0.0.1:{etcd_port}", f"http://127.0.0.1:{peer_port}"
    groups = {"admin": ",system:masters"}
    (folder / "tokens").write_text("".join(f"{token_of(user)},{user},{user}{groups.get(user, '')}\n" for user in USERS))
    audit = {"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{"level": "Metadata", "users": USERS[1:]}]}
    (folder / "audit-policy").write_text(json.dumps(audit))
    commands = {
        "etcd": {
            "data-dir": folder / "etcd-data",
            "listen-client-urls": etcd,
            "advertise-client-urls": etcd,
            "listen-peer-urls": peer,
            "initial-advertise-peer-urls": peer,
            "initial-cluster": "default=" + peer,
        },
        "kube-apiserver": {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": port,
            "endpoint-reconciler-type": "none",  # the usual one refuses a loopback address
            "tls-cert-file": certificate,
            "tls-private-key-file": key,
            "token-auth-file": folder / "tokens",
            "authorization-mode": "RBAC",
            "service-account-issuer": "https://127.0.0.1",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
            "audit-policy-file": folder / "audit-policy",
            "audit-log-path": folder / "audit.log",
        },
    }
    with ExitStack() as stack:
        for program, options in commands.items():
            log = stack.enter_context(open(folder / f"{program}.log", "w"))
            words = [program, *(f"--{name}={value}" for name, value in options.items())]
            stack.callback(stack.enter_context(subprocess.Popen(words, stdout=log, stderr=log)).kill)
        server = ApiServer(port, authority)
        server.wait_for("/readyz")
        yield server


def _free_ports(count: int) -> List[int]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]
