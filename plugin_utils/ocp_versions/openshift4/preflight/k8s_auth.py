"""The cluster that the K8S_AUTH_* environment variables name, as kubernetes.core reads them and AWX sets them."""

import json
import os
import re
from typing import Dict

from ...arguments import flag, path_text
from ...errors import OcpError
from ...net.options import path_option
from ...net.urls import split_url
from ...output.files import write_private

_EXEC_API = "client.authentication.k8s.io/v1beta1"
# oc runs this for its token, which so stays in the environment. A later task may have another cluster's variables.
_PRINT_THE_TOKEN = f"""\
[ "$K8S_AUTH_HOST" = "$1" ] || {{ echo "error: K8S_AUTH_HOST is unset or has changed in this task." >&2; exit 1; }}
printf '{{"apiVersion": "{_EXEC_API}", "kind": "ExecCredential", "status": {{"token": "%s"}}}}' $K8S_AUTH_API_KEY
"""
_CLIENT_CERT, _CLIENT_KEY = ("CLIENT_CERT", "CERT_FILE"), ("CLIENT_KEY", "KEY_FILE")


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
