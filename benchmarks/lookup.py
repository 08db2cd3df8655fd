"""The lookup beside crane, against one slow registry."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from devtools.images import image, reports
from devtools.registry import Registry

from .timing import DELAY, Figures, look_up, play, ratio, requests_of, rounds, run


def measure() -> Figures:
    if not shutil.which("crane"):
        raise SystemExit("crane is not installed; `make matrix` installs it.")
    with Registry(delay=DELAY) as registry, tempfile.TemporaryDirectory() as folder:
        yield from _fleet(registry, Path(folder))
        yield from _proof(registry)


def _fleet(registry: Registry, folder: Path) -> Figures:
    term, digest = registry.push("ose", reports()) + ":v3.8", reports()["v3.8"].digest
    inventory = folder / "hosts"
    inventory.write_text("h[1:200]")
    asks = {
        "none": f"'{digest}'",
        "pack": f"lookup('ocp_registry', '{term}')",
        "crane": f"lookup('pipe', 'crane digest {term}')",
    }
    plain, pack, crane = (
        partial(
            run, play(folder / f"{name}.yml", {"debug": {"msg": "same"}, "when": f"{ask} == '{digest}'"}), inventory
        )
        for name, ask in asks.items()
    )
    yield (
        "200 hosts, a digest in a when: requests",
        f"{requests_of(registry, pack)} (crane: {requests_of(registry, crane)})",
    )
    base, ours, theirs = rounds(plain, pack, crane)
    yield "  time against the play with no lookup", ratio(ours, base)
    yield "  the same with crane", ratio(theirs, base)


def _proof(registry: Registry) -> Figures:
    labelled = partial(_expect_version, f"{registry.host}/ose:v3.8", "3.8.36")
    yield "floating to precise with a true label: requests", str(requests_of(registry, labelled))

    tags = {f"v3.9.{number}": image(str(number)) for number in range(200, 0, -1)}
    name = registry.push("unlabelled", {**tags, "v3.9": tags["v3.9.140"]})

    def crane(*arguments: str) -> str:
        return subprocess.check_output(["crane", *arguments], universal_newlines=True)

    def crane_loop() -> None:
        wanted = crane("digest", name + ":v3.9")
        assert (
            next(tag for tag in crane("ls", name).split() if crane("digest", f"{name}:{tag}") == wanted) == "v3.9.140"
        )

    scan = partial(_expect_version, name + ":v3.9", "3.9.140")
    yield "the same with no label, 200 tags, the match 60 back: requests", str(requests_of(registry, scan))
    yield "  speed against a crane digest loop", ratio(*rounds(crane_loop, scan))


def _expect_version(term: str, version: str) -> None:
    assert look_up("ocp_registry", [term], want="version") == [version]
