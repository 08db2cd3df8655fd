"""Many images in one call, beside 16 cranes at once."""

import json
import tempfile
from functools import partial
from pathlib import Path
from typing import List, Optional

from devtools.address_space import look_up_in_little_space
from devtools.certificates import Authority
from devtools.images import image
from devtools.playbooks import ROOT
from devtools.registry import Registry, Reply, Request

from .timing import DELAY, Figures, cranes, look_up, peak_mib, ratio, requests_of, rounds, seconds

_REPOSITORIES = 20


def measure() -> Figures:
    with Registry(delay=DELAY) as registry:
        many, few = (partial(look_up, "ocp_registry", _stock(registry, count)) for count in (2000, 200))
        yield "200 images of 20 repositories in one call: requests", str(requests_of(registry, few))
        theirs, small, large = rounds(partial(cranes, _stock(registry, 200)), few, many)
        yield "  speed against 16 cranes at once", ratio(theirs, small)
        yield "  2,000 images against 200: time", ratio(large, small)
        python_3_6 = ROOT / ".venvs/ansible-2.7/bin/python"
        limited = seconds(partial(look_up_in_little_space, python_3_6, _stock(registry, 200), seconds=30))
        yield "  200 images on Python 3.6 under ulimit -v 524288", f"{limited:.1f} s"
        registry.requests = _Forgetful()  # the server is in this process, and its log would count as the client's
        large_mib, small_mib = map(peak_mib, (many, few))
        yield "  peak memory", f"{large_mib / small_mib:.1f}x ({large_mib:.1f} MiB against {small_mib:.1f} MiB)"
    yield from _with_tokens()


def _with_tokens() -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        authority = Authority(Path(folder))
        with Registry(delay=DELAY, tls=authority.server_context()) as registry:
            registry.script = partial(_ask_for_a_token, registry.host)
            look_up("ocp_registry", _stock(registry, 200), ca_path=authority.path, username="me", password="secret")
    tokens = sum(request.path == "/token" for request in registry.requests)
    yield "  over TLS with token logins: token requests", f"{tokens} (of {len(registry.requests)} requests)"


def _ask_for_a_token(host: str, request: Request) -> Optional[Reply]:
    if request.path == "/token":
        return Reply(200, {}, json.dumps({"token": request.query["scope"][0]}).encode())
    if request.headers["Authorization"] != f"Bearer repository:{request.path.split('/')[2]}:pull":
        return Reply(401, {"WWW-Authenticate": f'Bearer realm="https://{host}/token"'})
    return None


def _stock(registry: Registry, count: int) -> List[str]:
    tags = {f"v3.11.{number}": image(str(number)) for number in range(count // _REPOSITORIES)}
    names = [registry.push(f"image-{number}", tags) for number in range(_REPOSITORIES)]
    return [f"{name}:{tag}" for name in names for tag in tags]


class _Forgetful(List[Request]):
    def append(self, request: Request) -> None:
        """Keeps nothing."""
