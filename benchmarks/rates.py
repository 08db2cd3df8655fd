"""Many questions to a registry that limits its rate as Quay does."""

from functools import partial
from typing import List

from devtools.images import digest_of, image
from devtools.registry import RateLimit, Registry

from .timing import DELAY, Figures, look_up, seconds


def measure() -> Figures:
    with Registry(delay=DELAY) as registry:
        present = {str(number): image(str(number)) for number in range(10)}
        name = registry.push("release", present)
        absent = [digest_of(str(number).encode()) for number in range(180)]
        images = [f"{name}@{digest}" for digest in (*absent, *(each.digest for each in present.values()))]
        yield "190 images, 180 of them absent, at 50 a second", _limited(registry, images, "digest", 50, 10)
        repositories = [registry.push(f"repository-{number}", present) for number in range(12)]
        yield "12 tag lists at 5 a second", _limited(registry, repositories, "tags", 5, 2)


def _limited(registry: Registry, terms: List[str], want: str, per_second: int, burst: int) -> str:
    registry.requests.clear()
    registry.script = limit = RateLimit(per_second, burst)
    taken = seconds(partial(look_up, "ocp_registry", terms, want=want, on_missing="ignore"))
    allowed = len(terms) / per_second
    refused = f"{limit.refusals} of {len(registry.requests)} requests refused"
    return f"{taken / allowed:.2f}x the time of one request each ({taken:.2f} s against {allowed:.2f} s; {refused})"
