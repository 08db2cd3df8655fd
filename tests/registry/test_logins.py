import json
import os
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from devtools.registry import Reply, error
from ocp_versions.net.errors import TimedOut
from ocp_versions.registry import stored_logins
from ocp_versions.registry.authorization import parse_challenges

from ..support.client import AUTH, DIGEST, LOGIN, PASSWORD, USER, ask, needs_basic, refusal

RIGHT, WRONG = {"auth": AUTH}, {"auth": "bWU6d3Jvbmc="}


class Tokens:
    """A script: a registry that is its own token service, and takes only the newest token."""

    def __init__(self, registry, challenge="", **reply):
        self.challenge = {"WWW-Authenticate": f'Bearer realm="http://{registry.host}/token?tenant=a,b"{challenge}'}
        self.reply = reply
        self.asked = []
        self.valid = None
        registry.script = self

    def __call__(self, request):
        if request.path == "/token":
            self.asked.append(request)
            self.valid = f"TOKEN{len(self.asked)}"
            return Reply(200, {}, json.dumps({"access_token": self.valid, **self.reply}).encode())
        return None if request.headers["Authorization"] == f"Bearer {self.valid}" else Reply(401, self.challenge)


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(document if isinstance(document, str) else json.dumps(document))
    return str(path)


@pytest.fixture
def helper(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return lambda script: os.chmod(write(tmp_path / "docker-credential-test", "#!/bin/sh\n" + script), 0o755)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (
            'Bearer realm="r",scope="repository:a:pull,push"',
            {"bearer": {"realm": "r", "scope": "repository:a:pull,push"}},
        ),
        (
            'BASIC Realm = "a \\"b\\"", Bearer realm=https://r/t?a=b',
            {"basic": {"realm": 'a "b"'}, "bearer": {"realm": "https://r/t?a=b"}},
        ),
        ("Basic", {"basic": {}}),
        ('realm="', {}),
    ],
)
def test_challenges(header, expected):
    assert parse_challenges(header) == expected


def test_the_scope_is_built_and_the_realms_query_kept(registry):
    tokens = Tokens(registry)
    assert ask(registry.ose + ":v3.8", "version", **LOGIN) == "3.8.36"
    (request,) = tokens.asked
    assert request.query == {"tenant": ["a,b"], "scope": ["repository:openshift3/ose:pull"]}
    assert request.headers["Authorization"] == "Basic " + AUTH


def test_an_expired_token_is_not_sent(registry):
    tokens = Tokens(registry, expires_in=1e-9)
    assert ask(registry.ose + ":v3.8", "version") == "3.8.36"
    assert len(tokens.asked) > 2
    assert len(registry.requests) - len(tokens.asked) == 4


def test_a_refused_token_is_refreshed_once(registry):
    tokens = Tokens(registry)
    registry.script = lambda request: (
        Reply(401, tokens.challenge) if "blobs" in request.path and len(tokens.asked) < 2 else tokens(request)
    )
    assert ask(registry.ose + ":v3.8", "version") == "3.8.36"
    registry.script = lambda request: (
        tokens(request) or error(401, "DENIED", request.headers["Authorization"], tokens.challenge)
    )
    assert "DENIED: Bearer ***" in refusal(registry.ose + ":v3.8", "version")
    assert len(tokens.asked) == 4


@pytest.mark.parametrize("token", ["a\r\nX-Injected: 1", 7, ""])
def test_an_unusable_token(registry, token):
    Tokens(registry, access_token=token)
    assert "no usable token" in refusal(registry.ose)


def test_an_identity_token_is_posted(registry, tmp_path):
    tokens = Tokens(registry, ',service="svc"')
    auth_file = write(tmp_path / "auth", {"auths": {registry.host: {"identitytoken": "REFRESH"}}})
    assert ask(registry.ose + ":v3.8", auth_file=auth_file) == DIGEST
    form = parse_qs(tokens.asked[0].body.decode())
    assert (form["grant_type"], form["refresh_token"], form["service"]) == (["refresh_token"], ["REFRESH"], ["svc"])


def test_an_echoed_login_is_hidden(registry):
    registry.script = lambda request: (
        needs_basic(request) or error(403, "DENIED", f"{PASSWORD} {AUTH} {{{{ 7 * 7 }}}}\x1b[2J")
    )
    assert "(DENIED: *** *** { { 7 * 7 }} [2J)" in refusal(registry.ose, **LOGIN)


def test_nothing_is_sent_until_the_registry_asks(registry):
    assert ask(registry.ose + ":v3.8", **LOGIN) == DIGEST
    assert registry.requests[0].headers["Authorization"] is None


@pytest.mark.parametrize(
    "auths",
    [
        {"HOST": WRONG, "HOST/openshift3": WRONG, "HOST/openshift3/ose": RIGHT},
        {"HOST": WRONG, "HOST/openshift3": RIGHT},
        {"https://HOST/v1/": WRONG, "HOST/other": WRONG, "HOST": RIGHT},
        {"HOST/other": WRONG, "HOST": {}, "https://HOST/v1/": {"username": USER, "password": PASSWORD}},
    ],
)
def test_the_most_specific_key_wins(registry, tmp_path, auths):
    registry.script = needs_basic
    auth_file = write(tmp_path / "auth", "\ufeff" + json.dumps({"auths": auths}).replace("HOST", registry.host))
    assert ask(registry.ose + ":v3.8", auth_file=auth_file) == DIGEST


def test_the_order_of_sources(registry, tmp_path, monkeypatch):
    registry.script = needs_basic

    monkeypatch.setattr(stored_logins, "PODMAN_WITHOUT_A_SESSION", str(tmp_path / "run"))

    def source(**options):
        logged = []
        ask(registry.ose + ":v3.8", log=logged.append, **options)
        return next(line for line in logged if line.startswith("credentials")).split(" from ")[1]

    for variable, value, path in (
        (None, None, Path.home() / ".dockercfg"),
        (None, None, Path.home() / ".docker/config.json"),
        ("DOCKER_CONFIG", tmp_path, tmp_path / "config.json"),
        (None, None, Path.home() / ".config/containers/auth.json"),
        ("XDG_CONFIG_HOME", tmp_path / "config", tmp_path / "config/containers/auth.json"),
        ("XDG_RUNTIME_DIR", "", tmp_path / f"run/{os.getuid()}/auth.json"),
        ("XDG_RUNTIME_DIR", tmp_path, tmp_path / "containers/auth.json"),
        ("REGISTRY_AUTH_FILE", tmp_path / "chosen", tmp_path / "chosen"),
    ):
        if variable:
            monkeypatch.setenv(variable, str(value))
        write(path, {registry.host: RIGHT} if path.name == ".dockercfg" else {"auths": {registry.host: RIGHT}})
        assert source() == str(path)
    assert "No credentials were found" in refusal(registry.ose, auth_file=write(tmp_path / "empty", {}))
    oreg = {"oreg_url": registry.ose, "oreg_auth_user": USER, "oreg_auth_password": PASSWORD + "\n"}
    assert source(variables=oreg) == "oreg_auth_user and oreg_auth_password"
    assert source(variables=oreg, **LOGIN) == "username and password"


@pytest.mark.parametrize(
    "content",
    [
        *(
            '{"auths": {"HOST": {"auth": "hunter2',
            '["hunter2"]',
            '{"auths": ["hunter2"]}',
            '{"auths": {"HOST": "hunter2"}}',
        ),
        *('{"auths": {"HOST": {"auth": "hunter2="}}}', '{"credsStore": "../hunter2"}', "[" * 100000, " " * 2**21),
    ],
    ids=lambda content: content[:30],
)
def test_a_damaged_auth_file(registry, tmp_path, content):
    registry.script = needs_basic
    message = refusal(registry.ose, auth_file=write(tmp_path / "auth", content.replace("HOST", registry.host)))
    assert f"{tmp_path}/auth is damaged" in message
    assert "hunter2" not in message


def test_a_mistyped_auth_file_is_refused_at_once(registry):
    assert "cannot read the auth file" in refusal(registry.ose, auth_file="~/nowhere.json")


def test_helpers(registry, tmp_path, helper):
    registry.script = needs_basic
    helper(f"""[ "$1 $(cat)" = "get {registry.host}" ] && echo '{{"Username": "{USER}", "Secret": "{PASSWORD}"}}'""")
    for document in (
        {"credHelpers": {registry.host: "test"}, "auths": {registry.host: WRONG}},
        {"credsStore": "test", "auths": {registry.host: {}}},
        {"credsStore": "absent", "auths": {registry.host: RIGHT}},
    ):
        assert ask(registry.ose + ":v3.8", auth_file=write(tmp_path / "auth", document)) == DIGEST


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo credentials not found in native keychain; exit 1", "No credentials were found"),
        ("echo hunter2; echo hunter2 >&2; exit 3", "exit status 3"),
        ("yes hunter2", "returned no credentials"),
        (None, "cannot run docker-credential-test"),
    ],
)
def test_a_failing_helper(registry, tmp_path, helper, script, words):
    registry.script = needs_basic
    if script:
        helper(script)
    message = refusal(registry.ose, auth_file=write(tmp_path / "auth", {"credsStore": "test"}))
    assert words in message
    assert "hunter2" not in message


@pytest.mark.slow
def test_a_helper_that_waits_is_timed_out(registry, tmp_path, helper):
    registry.script = needs_basic
    helper("sleep 600")
    assert "cannot prompt" in refusal(
        registry.ose, kind=TimedOut, timeout=2, auth_file=write(tmp_path / "auth", {"credsStore": "test"})
    )
