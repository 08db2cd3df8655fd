"""The update graph beside parsing its JSON, and a release's components beside 16 cranes at once."""

import json
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, Dict, List

from devtools import openshift_4
from devtools.registry import Registry

from .timing import DELAY, Figures, best, cranes, look_up, play, ratio, requests_of, rounds, run

_PATCHES = 81
_COMPONENTS = [f"part-{number}" for number in range(183)]


def measure() -> Figures:
    with Registry(delay=DELAY) as server, tempfile.TemporaryDirectory() as folder:
        yield from _graph(server, Path(folder))
        yield from _chains(Path(folder))
        yield from _components(server)


def _graph(server: Registry, folder: Path) -> Figures:
    document, saved = _channel(), folder / "graph.json"
    text = json.dumps(document)
    saved.write_text(text)
    edges = len(document["edges"]) + sum(len(group["edges"]) for group in document["conditionalEdges"])
    plan = partial(look_up, "ocp_updates", ["eus-4.18"], graph=str(saved), current="4.16.0", want="path", cache=False)
    assert plan()[-1]["version"] == f"4.18.{_PATCHES - 1}"
    ours, parsing = best((plan, partial(json.loads, text)), (20, 40))
    yield (
        f"a path on a saved graph of {edges:,} edges against parsing its JSON",
        f"{ours / parsing:.2f}x ({ours * 1e3:.1f} ms against {parsing * 1e3:.1f} ms)",
    )
    (folder / "hosts").write_text("h[1:200]")
    ask = "lookup('ocp_updates', 'eus-4.18', current='4.16.' ~ inventory_hostname[-1])"
    playbook = play(folder / "play.yml", {"debug": {"msg": f"{{{{ {ask} }}}}"}})
    fleet = partial(run, playbook, folder / "hosts", env={"OCP_UPDATES_GRAPH": openshift_4.serve(server, document)})
    yield "  200 hosts on 10 versions: requests", str(requests_of(server, fleet))


def _chains(folder: Path) -> Figures:
    plans = []
    for length in (30000, 3000):
        saved = folder / f"{length}.json"
        saved.write_text(json.dumps(openshift_4.graph(*(f"4.18.{end - 1} 4.18.{end}" for end in range(1, length)))))
        plans.append(partial(look_up, "ocp_updates", ["eus-4.18"], graph=str(saved), current="4.18.0", want="path"))
        assert len(plans[-1]()) == length - 1
    long, short = best(plans, (1, 10))
    yield "a path on a chain of 30,000 nodes against 3,000", f"{long / short:.1f}x ({long:.2f} s against {short:.3f} s)"


def _channel() -> Dict[str, Any]:
    """Shaped like a real EUS channel: three releases, with a third of the edges conditional, in 60 groups."""
    versions = [(minor, patch) for minor in (16, 17, 18) for patch in range(_PATCHES)]
    pairs = [
        (f"4.{minor}.{patch}", f"4.{next_minor}.{next_patch}")
        for minor, patch in versions
        for next_minor, next_patch in versions
        if (next_minor == minor and next_patch > patch) or (next_minor == minor + 1 and 0 <= next_patch - patch < 25)
    ]
    document = openshift_4.graph(*(" ".join(pair) for position, pair in enumerate(pairs) if position % 3))
    risky = [{"from": start, "to": end} for start, end in pairs[::3]]
    document["conditionalEdges"] = [
        {"edges": risky[group::60], "risks": [openshift_4.risk(f"Risk{group}")]} for group in range(60)
    ]
    return document


def _components(server: Registry) -> Figures:
    release = server.push("release-images", {"4.18.50": openshift_4.release("4.18.50", _COMPONENTS)}) + ":4.18.50"
    mirror = server.push("release", openshift_4.components("4.18.50", _COMPONENTS))

    def references() -> List[str]:
        parts = look_up("ocp_registry", [release], want="components")
        return [f"{mirror}@{part['image'].partition('@')[2]}" for part in parts]

    def check() -> None:
        assert all(look_up("ocp_registry", references(), on_missing="ignore"))

    yield "listing a release's 183 components, and checking a mirror: requests", str(requests_of(server, check))
    yield "  speed against 16 cranes that are given the list", ratio(*rounds(partial(cranes, references()), check))
