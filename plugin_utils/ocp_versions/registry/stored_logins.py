"""Logins that container tools have stored: auth files and credential helpers."""

import base64
import contextlib
import os
import re
import signal
import subprocess
from typing import Any, Dict, List, Optional, Tuple

from ..net.deadline import Deadline
from ..net.errors import RemoteError, TimedOut
from ..net.threads import start_task
from ..net.wire import MIB, load_json
from .options import RegistryLogin
from .references import DOCKER_HUB, HUB_ALIASES

HELPER_SECONDS = 15.0

PODMAN_WITHOUT_A_SESSION = "/run/containers"  # under sudo or cron, where XDG_RUNTIME_DIR is unset

_OLD_DOCKER_FILE = ".dockercfg"  # it holds the entries alone, with no `auths` around them
_HUB_KEY = "https://index.docker.io/v1/"


def stored_login(host: str, path: str, auth_file: str, deadline: Deadline) -> Optional[RegistryLogin]:
    """The first login for this repository, looking where podman and docker do."""
    for file in [auth_file] if auth_file else _default_files():
        if auth_file or os.path.exists(file):
            login = _login_in(read_auth_file(file), file, host, path, deadline)
            if login:
                return login
    return None


def read_auth_file(file: str) -> Dict[str, Any]:
    try:
        with open(file, "rb") as stream:
            content = stream.read(MIB + 1)
    except OSError as error:
        raise RemoteError(f"cannot read the auth file {file} ({error.strerror}). Check its path and mode.") from None
    if len(content) > MIB:
        raise _damaged(file, "it is larger than 1 MiB")
    document = load_json(content) if content.strip() else {}
    if not isinstance(document, dict):
        raise _damaged(file, "it is not a JSON object")
    if os.path.basename(file) == _OLD_DOCKER_FILE and "auths" not in document:
        return {"auths": document}
    for section in ("auths", "credHelpers"):
        if not isinstance(document.get(section) or {}, dict):
            raise _damaged(file, f"its {section} is not an object")
    return document


def _default_files() -> List[str]:
    chosen = os.environ.get("REGISTRY_AUTH_FILE")
    if chosen:
        return [chosen]
    session = os.environ.get("XDG_RUNTIME_DIR")
    folders = [
        os.path.join(session, "containers") if session else os.path.join(PODMAN_WITHOUT_A_SESSION, str(os.getuid())),
        os.path.join(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "containers"),
        "~/.config/containers",
    ]
    files = [os.path.join(folder, "auth.json") for folder in folders]
    files += [os.path.join(os.environ.get("DOCKER_CONFIG") or "~/.docker", "config.json"), "~/" + _OLD_DOCKER_FILE]
    return list(dict.fromkeys(map(os.path.expanduser, files)))


def _login_in(document: Dict[str, Any], file: str, host: str, path: str, deadline: Deadline) -> Optional[RegistryLogin]:
    helpers = {_host_of(key): name for key, name in (document.get("credHelpers") or {}).items()}
    if host in helpers:
        return _ask_helper(helpers[host], host, file, deadline)
    entries = document.get("auths") or {}
    parts = path.split("/")
    # A key may name a namespace too, and the longest one that fits the repository wins.
    scoped = ["/".join([host, *parts[:length]]) for length in range(len(parts), -1, -1)]
    # The path of a URL-style key is the API's, not a namespace.
    by_url = [key for key in entries if _host_of(key) == host and ("://" in key or "/" not in key.rstrip("/"))]
    for key in scoped + by_url:
        login = _read_entry(entries[key], file, key) if key in entries else None
        if login:
            return login
    store = document.get("credsStore")
    return _ask_helper(store, host, file, deadline) if store else None


def _host_of(key: str) -> str:
    host = key.rpartition("://")[2].partition("/")[0].lower()
    return DOCKER_HUB if host in HUB_ALIASES else host


def _read_entry(entry: object, file: str, key: str) -> Optional[RegistryLogin]:
    fields = ("auth", "username", "password", "identitytoken")
    if not isinstance(entry, dict) or not all(isinstance(entry.get(field) or "", str) for field in fields):
        raise _damaged(file, f"its entry for {_host_of(key)} is malformed")
    auth, username, password, token = (entry.get(field) or "" for field in fields)
    if auth:
        try:
            username, password = base64.b64decode(auth).decode().split(":", 1)
        except ValueError:
            raise _damaged(file, f"its auth for {_host_of(key)} is not user:password in base64") from None
    return RegistryLogin(username, password, file, token) if password or token else None


def _ask_helper(name: object, host: str, file: str, deadline: Deadline) -> Optional[RegistryLogin]:
    if not isinstance(name, str) or not re.fullmatch(r"[\w.-]+", name):
        raise _damaged(file, "a credential helper's name is not a plain word")
    program = "docker-credential-" + name
    source = f"{program}, named in {file}"
    status, output = _run_helper(program, _HUB_KEY if host == DOCKER_HUB else host, source, deadline)
    if status and b"credentials not found" in output.lower():
        return None
    reply = None if status else load_json(output)
    if not isinstance(reply, dict) or not all(isinstance(reply.get(field), str) for field in ("Username", "Secret")):
        # Its output is not shown, since it may hold the secret.
        raise RemoteError(
            f"{source}, returned no credentials (exit status {status}). Run `echo {host} | {program} get` to see why."
        )
    if reply["Username"] == "<token>":
        return RegistryLogin("", "", source, reply["Secret"])
    return RegistryLogin(reply["Username"], reply["Secret"], source) if reply["Secret"] else None


def _run_helper(program: str, server: str, source: str, deadline: Deadline) -> Tuple[int, bytes]:
    pipe = subprocess.PIPE
    try:
        # In a session of its own it has no terminal to prompt on, and its children can be killed with it.
        helper: Any = subprocess.Popen(
            [program, "get"], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )
    except OSError as error:
        raise RemoteError(f"cannot run {source} ({error.strerror}). Install it, or set auth_file.") from None

    def converse() -> Tuple[int, bytes]:
        with helper:
            with contextlib.suppress(BrokenPipeError), helper.stdin:
                helper.stdin.write(server.encode())
            output = helper.stdout.read(MIB)
        return helper.returncode, output

    call = start_task(converse)
    if call.finishes_by(Deadline(min(deadline.left, HELPER_SECONDS))):
        return call.result()
    with contextlib.suppress(ProcessLookupError):
        os.killpg(helper.pid, signal.SIGKILL)
    raise TimedOut(f"{source}, timed out. It cannot prompt here: unlock its store first, or set username and password.")


def _damaged(file: str, fault: str) -> RemoteError:
    return RemoteError(f"the auth file {file} is damaged: {fault}. Log in again to rewrite it, or set auth_file.")
