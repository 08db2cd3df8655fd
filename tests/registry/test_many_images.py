"""Many terms in one call."""

import json
import sys
import threading
import time
from contextlib import closing

import pytest

from devtools.address_space import look_up_in_little_space
from devtools.images import image
from devtools.playbooks import ROOT
from devtools.registry import Reply, error
from ocp_versions.errors import OcpError
from ocp_versions.net.errors import TimedOut
from ocp_versions.net.pool import Pool
from ocp_versions.net.shared_answers import SharedAnswers
from ocp_versions.registry.client import IN_FLIGHT, RegistryClient
from ocp_versions.registry.options import read_settings
from ocp_versions.registry.references import parse_image
from ocp_versions.registry.routes import NodeRegistries, Question, find_routes

from ..support.client import LOGIN
from ..support.core import look_up
from ..support.programs import unavailable

TAGS = {f"v3.9.{number}": image(str(number)) for number in range(100)}


def mirror(server, repositories=20, tags=10):
    """The terms, and their digests."""
    some = dict(list(TAGS.items())[:tags])
    names = [server.push(f"r{number}", some) for number in range(repositories)]
    return [f"{name}:{tag}" for name in names for tag in some], [each.digest for each in some.values()] * repositories


def needs_tokens(server, issue):
    def script(request):
        if request.path == "/token":
            return issue(request.query["scope"][0])
        if request.headers["Authorization"] != f"Bearer repository:{request.path.split('/')[2]}:pull":
            return Reply(401, {"WWW-Authenticate": f'Bearer realm="https://{server.host}/token"'})
        return None

    server.script = script


@pytest.mark.slow
def test_results_keep_their_order_at_one_request_each(registry, tmp_path):
    terms, digests = mirror(registry)
    found = look_up("ocp_registry", [terms, terms[0] + "0", terms[:3]], {"on_missing": "ignore"}, folder=str(tmp_path))
    assert found == [*digests, None, *digests[:3]]
    assert len(registry.requests) == 202
    assert registry.connections <= IN_FLIGHT + 1


def test_the_first_term_that_fails_is_the_one_reported(registry):
    terms, _ = mirror(registry)
    with pytest.raises(OcpError, match=r"/r0:first: GET"):
        look_up("ocp_registry", [terms[:99], registry.host + "/r0:first", registry.host + "/r19:second"])


@pytest.mark.slow
def test_one_token_for_each_repository(serve, authority):
    server, scopes = serve(tls=authority.server_context()), []
    needs_tokens(server, lambda scope: scopes.append(scope) or Reply(200, {}, json.dumps({"token": scope}).encode()))
    terms, digests = mirror(server)
    assert look_up("ocp_registry", terms, {"ca_path": authority.path, **LOGIN}) == digests
    assert len(scopes) == len(set(scopes)) == 20


def ask_all(terms, **options):
    settings = read_settings(options)
    questions = [
        Question(find_routes(parse_image(term), settings, NodeRegistries()), "digest", "", settings.timeout)
        for term in terms
    ]
    client = RegistryClient(SharedAnswers(None, None), lambda _: None)
    answers = list(client.ask(questions))
    client.close()
    return answers


@pytest.mark.slow
def test_a_refused_login_is_tried_once_for_a_repository(serve, authority):
    server, scopes = serve(tls=authority.server_context()), []
    needs_tokens(server, lambda scope: scopes.append(scope) or error(401, "DENIED", "wrong password"))
    answers = ask_all(mirror(server, 1, 100)[0], ca_path=authority.path, **LOGIN)
    assert all("wrong password" in str(answer) for answer in answers)
    assert len(scopes) == 1


@pytest.mark.slow
def test_a_silent_registry_costs_one_time_out_and_spares_the_others(registry, serve):
    silent = serve()
    silent.script = lambda _: silent.stopped.wait() and []
    terms, digests = mirror(registry, 1)
    answers = ask_all(mirror(silent)[0] + terms, timeout=2)
    assert all(isinstance(answer, TimedOut) for answer in answers[:200])
    assert len(silent.requests) <= IN_FLIGHT
    assert answers[200:] == digests


@pytest.mark.slow
def test_a_registry_that_stalls_on_one_image_while_it_answers_others_is_not_given_up(registry):
    terms, digests = mirror(registry, 1)
    registry.script = lambda request: registry.stopped.wait() and [] if request.path.endswith("/stalls") else None

    def question(term):
        settings = read_settings({"timeout": 2})
        return Question(find_routes(parse_image(term), settings, NodeRegistries()), "digest", "", settings.timeout)

    with closing(RegistryClient(SharedAnswers(None, None), lambda _: None)) as client:
        stalled = []
        waiter = threading.Thread(target=lambda: stalled.extend(client.ask([question(registry.host + "/r0:stalls")])))
        waiter.start()
        while waiter.is_alive():
            assert list(client.ask([question(terms[0])])) == digests[:1]
            waiter.join(0.1)
        assert isinstance(stalled[0], TimedOut)
        assert list(client.ask([question(terms[1])])) == digests[1:2]


@pytest.mark.slow
def test_each_term_has_its_own_time(serve):
    terms, digests = mirror(serve(delay=0.25), 20, 20)  # 13 rounds, which together take longer than the time-out
    assert ask_all(terms, timeout=3) == digests


@pytest.mark.slow
def test_scans_and_terms_share_one_bound(serve):
    server, lock, counts = serve(), threading.Lock(), [0]

    def counting(request):
        with lock:
            counts.append(counts[-1] + 1)
        server.stopped.wait(0.02)
        with lock:
            counts.append(counts[-1] - 1)

    server.script = counting
    terms = [server.push(f"r{number}", {**TAGS, "v3.9": TAGS["v3.9.70"]}) + ":v3.9" for number in range(40)]
    assert look_up("ocp_registry", terms, {"want": "version"}) == ["3.9.70"] * 40
    assert 1 < max(counts) <= IN_FLIGHT


@pytest.mark.parametrize("allowed", [0, 3])
def test_a_scan_goes_on_with_the_threads_that_it_can_get(registry, monkeypatch, allowed):
    term = registry.push("ose", {**TAGS, "v3.9": TAGS["v3.9.40"]}) + ":v3.9"
    start, permits = threading.Thread.start, iter(range(allowed))

    def rationed(thread):
        if thread._target != registry.process_request_thread and next(permits, None) is None:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", rationed)
    assert look_up("ocp_registry", [term], {"want": "version"}) == ["3.9.40"]


@pytest.mark.slow
def test_a_scan_in_a_small_address_space(serve):
    term = serve(delay=0.02).push("ose", {**TAGS, "v3.9": TAGS["v3.9.4"]}) + ":v3.9"
    assert look_up_in_little_space(sys.executable, [term], seconds=120, want="version") == ["3.9.4"]


@pytest.mark.slow
def test_many_images_on_python_3_6_in_a_small_address_space(serve):
    python = ROOT / ".venvs/ansible-2.7/bin/python"
    if not python.exists():
        unavailable("Python 3.6 is not installed; `make matrix` installs it")
    terms, digests = mirror(serve(delay=0.02))
    assert look_up_in_little_space(python, terms, seconds=120) == digests


def test_the_log_gets_one_line_at_a_time(registry):
    terms, digests = mirror(registry, 2)
    marks = []

    def log(_):
        marks.append("begin")
        time.sleep(0.01)
        marks.append("end")

    assert look_up("ocp_registry", terms, log=log) == digests
    assert len(marks) >= 2 * len(terms)
    assert set(marks[::2]) == {"begin"}


def test_a_request_that_outlives_the_call_is_not_logged(registry, monkeypatch):
    term = registry.push("ose", {**TAGS, "v3.9": TAGS["v3.9.99"]}) + ":v3.9"
    route, late, lines = Pool.route, [], []
    held, answered = threading.Event(), threading.Event()

    def holding(pool, request):
        """The scan's second request has its reply in time, but comes to log it only after the first has matched."""
        if request.url.path.endswith("/v3.9.98"):
            late.append(threading.current_thread())
            held.set()
            answered.wait(60)
        elif request.url.path.endswith("/v3.9.99"):
            held.wait(60)
        return route(pool, request)

    monkeypatch.setattr(Pool, "route", holding)
    assert look_up("ocp_registry", [term], {"want": "version"}, log=lines.append) == ["3.9.99"]
    at_the_answer = list(lines)
    answered.set()
    late[0].join()
    assert lines == at_the_answer
