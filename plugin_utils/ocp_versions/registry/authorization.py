"""Answering a registry's challenge, with a Basic login or a bearer token."""

import re
import threading
import time
from contextlib import contextmanager
from typing import Dict, Iterator, List, Optional, Tuple
from urllib.parse import SplitResult, urlencode

from ..net import urls
from ..net.client import HttpClient
from ..net.deadline import Deadline
from ..net.errors import Log, RemoteError
from ..net.wire import MIB, Request, Response, load_json
from .options import RegistryLogin
from .routes import RegistryRoute
from .stored_logins import read_auth_file, stored_login

DEFAULT_TOKEN_SECONDS = 60

Challenges = Dict[str, Dict[str, str]]

# A word, and its value if it has one: quoted (commas and escapes allowed, end quote forgiven) or bare.
_PART = re.compile(r'([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"?|([^\s,]*)))?', re.DOTALL)


class Authorizer:
    """Holds the Authorization header for one repository. Nothing is sent until the registry asks."""

    def __init__(self, route: RegistryRoute, http: HttpClient, log: Log) -> None:
        self._route = route
        self._http = http
        self._log = log
        self._lock = threading.Lock()
        self._login: Optional[RegistryLogin] = None
        self._token_request: Optional[Request] = None
        self._expiry = 0.0
        self._header = ""
        self._failure: Optional[RemoteError] = None
        if route.access.auth_file:
            read_auth_file(route.access.auth_file)  # a mistyped path should not wait for the first challenge

    def headers(self, deadline: Deadline) -> Dict[str, str]:
        with self._logging_in():
            if self._token_request and time.monotonic() >= self._expiry:
                self._fetch_token(self._token_request, deadline)
            return {"Authorization": self._header} if self._header else {}

    def answer(self, refusal: Response, deadline: Deadline) -> bool:
        """Take up a 401's challenge. True if the request is worth sending again."""
        challenges = parse_challenges(", ".join(refusal.headers.get_all("WWW-Authenticate", [])))
        sent = refusal.request.headers.get("Authorization", "")
        with self._logging_in():
            if sent != self._header:
                return True  # another thread has answered meanwhile
            if not sent:
                self._find_login(deadline)
            if "bearer" in challenges:
                self._token_request = self._make_token_request(challenges["bearer"], refusal.request.url)
                self._fetch_token(self._token_request, deadline)
                return True
            if "basic" in challenges and self._login and not sent:
                self._header = self._http.secrets.basic(self._login.username, self._login.password)
                return True
        return False

    def remedy(self) -> str:
        # Quay and Docker Hub answer 401 for a repository that does not exist.
        if self._login:
            return f"Check the credentials from {self._login.source}, that they may pull this repository, and the name."
        if self._route.access.is_login_withheld:
            return (
                f"No credentials were found for {self._route.registry.host}: set auth_file. "
                "The username and password go only to the mirror registries of release images."
            )
        return (
            f"No credentials were found for {self._route.registry.host}: set username and password, or auth_file. "
            "If the repository is public, check its name."
        )

    @contextmanager
    def _logging_in(self) -> Iterator[None]:
        """One thread at a time. A login that fails is not tried again, since that could lock the account."""
        with self._lock:
            if self._failure:
                raise type(self._failure)(*self._failure.args)
            try:
                yield
            except RemoteError as error:
                self._failure = error
                raise

    def _find_login(self, deadline: Deadline) -> None:
        image, registry, access = self._route
        self._login = access.login or stored_login(registry.host, image.path, access.auth_file, deadline)
        if self._login:
            self._http.secrets.add(self._login.password, self._login.identity_token)
        self._log(f"credentials for {registry.host}: {f'from {self._login.source}' if self._login else 'none found'}")

    def _make_token_request(self, challenge: Dict[str, str], registry: SplitResult) -> Request:
        realm = urls.resolve(registry, challenge.get("realm", ""))
        if realm is None:
            raise RemoteError(
                f"{urls.shown(registry)} asks for a token but names no usable realm. "
                "Check its token authentication settings."
            )
        secure = registry.scheme == "https" and not self._route.access.trust.is_insecure(registry)
        if secure and realm.scheme == "http":
            raise RemoteError(
                f"{urls.shown(registry)} names the plain http token realm {urls.shown(realm)}, which is refused. "
                "Give the realm an https URL, or list the registry in insecure_registries."
            )
        form = [("service", challenge["service"])] if challenge.get("service") else []
        scopes = self._scopes(challenge.get("scope", ""))
        if self._login and self._login.identity_token:
            form += [
                ("scope", " ".join(scopes)),
                ("grant_type", "refresh_token"),
                ("refresh_token", self._login.identity_token),
                ("client_id", "ansible-ocp-versions"),
            ]
            content = {"Content-Type": "application/x-www-form-urlencoded"}
            return Request("POST", realm, self._route.access.trust, content, MIB, urlencode(form).encode())
        query = "&".join(filter(None, (realm.query, urlencode(form + [("scope", scope) for scope in scopes]))))
        login = self._login
        headers = {"Authorization": self._http.secrets.basic(login.username, login.password)} if login else {}
        return Request("GET", realm._replace(query=query), self._route.access.trust, headers, MIB)

    def _scopes(self, asked: str) -> List[str]:
        """OpenShift names no scope. A proxy that maps repositories names its own, which is added if it only pulls."""
        own = f"repository:{self._route.image.path}:pull"
        return [own, asked] if asked != own and re.fullmatch(r"repository:[^\s:]+:pull", asked) else [own]

    def _fetch_token(self, request: Request, deadline: Deadline) -> None:
        response = self._http.send(request, deadline)
        if response.status != 200:
            raise RemoteError(self._http.refusal(response, self.remedy()))
        token, seconds = _read_token(response)
        self._http.secrets.add(token)
        self._header = "Bearer " + token
        self._expiry = time.monotonic() + seconds * 0.9


def _read_token(response: Response) -> Tuple[str, float]:
    document = load_json(response.body)
    fields = document if isinstance(document, dict) else {}
    token = fields.get("token") or fields.get("access_token")
    if not isinstance(token, str) or not re.fullmatch(r"[!-~]+", token):
        raise RemoteError(
            f"{response.request} returned a malformed reply with no usable token. Check the token service."
        )
    seconds = fields.get("expires_in")
    return token, seconds if isinstance(seconds, (int, float)) and 0 < seconds < 1e9 else DEFAULT_TOKEN_SECONDS


def parse_challenges(header: str) -> Challenges:
    """Each scheme's parameters, with lower-case names. A word without a value starts a new scheme."""
    challenges: Challenges = {}
    parameters: Dict[str, str] = {}
    for part in _PART.finditer(header):
        name, quoted, bare = part.groups()
        if quoted is None and bare is None:
            parameters = {}
            challenges.setdefault(name.lower(), parameters)
        else:
            parameters[name.lower()] = bare if quoted is None else re.sub(r"\\(.)", r"\1", quoted)
    return challenges
