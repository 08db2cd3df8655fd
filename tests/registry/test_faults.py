"""Each of these servers would go on for ever, or mislead, if it were let."""

import itertools
import json
import socket
import time

import pytest

from devtools.registry import Reply
from ocp_versions.net.errors import TimedOut
from ocp_versions.registry import repository_api

from ..support.client import DIGEST, ask, refusal

OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"


def endless(start, piece, pause=0):
    yield start
    while True:
        time.sleep(pause)
        yield piece


@pytest.mark.slow
def test_silence(registry):
    registry.script = lambda _: registry.stopped.wait() and []
    assert "timed out after 0.5 s" in refusal(registry.ose, kind=TimedOut, timeout=0.5)


@pytest.mark.slow
def test_silence_in_the_handshake():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert "HEAD https://" in refusal(f"127.0.0.1:{listener.getsockname()[1]}/ose", kind=TimedOut, timeout=0.5)


@pytest.mark.slow
def test_a_silent_resolver(registry, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: registry.stopped.wait())
    assert "timed out" in refusal(registry.ose, kind=TimedOut, timeout=0.5)


@pytest.mark.parametrize("start", [OK + b"X: ", OK + b"Content-Length: 999999\r\n\r\n"])
@pytest.mark.slow
def test_a_trickle(registry, start):
    registry.script = lambda _: endless(start, b"x", 0.05)
    assert "timed out" in refusal(registry.ose, "version", kind=TimedOut, timeout=0.5)


@pytest.mark.parametrize("want", ["version", "tags"])
@pytest.mark.parametrize(
    ("start", "piece", "words"),
    [
        (OK + b"Content-Length: 99999999999\r\n\r\n", b"x", "too large"),
        (OK + b"\r\n", b"x", "too large"),
        (CHUNKED + b"ffffffff\r\n", b"x", "too large"),
        (CHUNKED + b"0\r\n", b"x" * 99 + b"\r\n", "too large|malformed"),
        (b"HTTP/1.1 400 Bad\r\n\r\n", b"x", "answered 400"),
        (OK, b"X: y\r\n", "malformed HTTP"),
        (b"SSH-2.0-OpenSSH\r\n", b"x", "malformed HTTP"),
    ],
    ids=["declared", "streamed", "chunk", "trailers", "error", "headers", "ssh"],
)
@pytest.mark.slow
def test_an_endless_reply(registry, want, start, piece, words):
    registry.script = lambda _: endless(start, piece * 10000)
    message = refusal(registry.ose, want)
    assert any(word in message for word in words.split("|"))
    assert len(message) < 700


@pytest.mark.parametrize("want", ["digest", "tags"])
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"<html>Log in</html>",
        b"\xff\xfe\x00",
        b"[]",
        b"{}",
        b'{"tags": 7, "manifests": [7]}',
        b'{"schemaVersion": 1}',
        b"[" * 10**6,
    ],
    ids=lambda body: repr(body[:20]),
)
@pytest.mark.slow
def test_a_malformed_body(registry, want, body):
    registry.script = lambda _: Reply(200, {}, body)
    assert "malformed" in refusal(registry.ose, want)


@pytest.mark.parametrize(("term", "part"), [(":v3.8", "manifests"), (":v3.8", "blobs"), ("@" + DIGEST, "manifests")])
def test_a_wrong_digest(registry, term, part):
    def tampered(request):
        reply = registry.usual(request)
        return reply._replace(body=reply.body + b" ") if part in request.path else reply

    registry.script = tampered
    assert "does not match" in refusal(registry.ose + term, "version")


@pytest.mark.parametrize(
    ("location", "words"),
    [
        ("latest", "redirect loop"),
        ("", "no usable URL"),
        ("file:///etc/passwd", "no usable URL"),
        ("http://[", "no usable URL"),
    ],
)
def test_bad_redirects(registry, location, words):
    registry.script = lambda _: Reply(302, {"Location": location})
    assert words in refusal(registry.ose)


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (lambda n: (1, [f"t{n}"]), "loop"),
        (lambda n: (n, ["same"]), "loop"),
        (lambda n: (n, []), "limit"),
        (lambda n: (n, [f"t{n}"]), "limit"),
    ],
)
@pytest.mark.slow
def test_endless_paging(registry, monkeypatch, page, words):
    monkeypatch.setattr(repository_api, "MAX_PAGES", 50)
    pages = map(page, itertools.count())

    def script(_):
        last, names = next(pages)
        return Reply(200, {"Link": f'<?last={last}>; rel="next"'}, json.dumps({"tags": names}).encode())

    registry.script = script
    assert words in refusal(registry.ose, "tags")


def test_a_closed_keep_alive_connection_is_no_fault(registry):
    def hang_up_after_each(request):
        reply = registry.usual(request)
        headers = "".join(
            f"{name}: {value}\r\n" for name, value in {**reply.headers, "Content-Length": len(reply.body)}.items()
        )
        return [OK + headers.encode() + b"\r\n" + (b"" if request.method == "HEAD" else reply.body)]

    registry.script = hang_up_after_each
    assert ask(registry.ose + ":v3.8", "version") == "3.8.36"
