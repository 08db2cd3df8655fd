"""The settings to paste for a whole plan, and what they would do for each blocked row."""

from typing import Dict, List, NamedTuple, Optional, Sequence

from .catalog import Catalog
from .hosts import HOPS
from .pins import Pins, find_pins
from .stage import Row, Stage, decide_stage


class Remedies(NamedTuple):
    settings: Dict[str, object]
    advice: List[List[str]]  # by stage and row; empty where the settings change nothing


def find_remedies(stages: Sequence[Stage], catalog: Catalog, complete: bool) -> Remedies:
    """`complete` says that no host was blocked before it got to a stage."""
    pins = _pins_by_stage(stages, catalog)
    settings = _merged(pins)
    passes, advice = complete, []
    for stage, own in zip(stages, pins):
        retried = decide_stage(stage.legs, catalog, settings).rows
        passes = passes and all(row.decision for row in retried)
        helped = [not row.decision and bool(again.decision) for row, again in zip(stage.rows, retried)]
        words = _advice(stage, own, pins[-1], catalog) if any(helped) else ""
        advice.append([words if is_helped else "" for is_helped in helped])
    if any(map(any, advice)):
        return Remedies(settings, advice)
    # They unblock nothing, so they are worth pasting only to pin a plan that passes.
    return Remedies({name: value for name, value in settings.items() if value and passes}, advice)


def setting_lines(settings: Dict[str, object]) -> List[str]:
    """As an INI inventory takes them."""
    return [f"{name}={value}" for name, value in sorted(settings.items())]


def _pins_by_stage(stages: Sequence[Stage], catalog: Catalog) -> List[Optional[Pins]]:
    """The last hop goes first: a wrong pin for it blocks every hop, and so does an unreadable ocp_hop_versions."""
    if not stages:
        return []
    unpinned: Dict[str, object] = {HOPS: []}
    last = find_pins(stages[-1], catalog, {})
    if last is None:
        last = find_pins(stages[-1], catalog, unpinned)
        last = last and last._replace(settings={**unpinned, **last.settings})
    fixed = last.settings if last else {}
    return [*(find_pins(decide_stage(stage.legs, catalog, fixed), catalog, fixed) for stage in stages[:-1]), last]


def _merged(pins: List[Optional[Pins]]) -> Dict[str, object]:
    settings: Dict[str, object] = {}
    hop_pins: List[object] = []
    for found in filter(None, pins):
        settings.update(found.settings)
        entry = found.settings.get(HOPS)
        if isinstance(entry, list):
            hop_pins += entry
            settings[HOPS] = hop_pins
    return settings


def _advice(stage: Stage, own: Optional[Pins], last: Optional[Pins], catalog: Catalog) -> str:
    """A middle hop may need only the last hop's pins, only its own, or both."""
    by_last = last and _passing(decide_stage(stage.legs, catalog, last.settings).rows) > _passing(stage.rows)
    pins = last if by_last else own
    return f"set {' and '.join(setting_lines(pins.settings))}, {pins.why}" if pins else "paste the settings"


def _passing(rows: Sequence[Row]) -> int:
    return sum(bool(row.decision) for row in rows)
