"""One cluster's plan. Each host works out its own, and keeps it in a fact, as JSON, until all are shown."""

from typing import Any, Dict, Iterator, List, Mapping, NamedTuple, Optional, Tuple, get_type_hints

from ..runbook.runbook import RunbookInput
from ..update_graph.source import GraphRead
from ..upgrade_plan.plan import UpgradePlan
from . import facts

_TYPE = "_type"  # no field of a NamedTuple can have this name


class Outcome(NamedTuple):
    plan: UpgradePlan
    oc_command: List[str]  # as it is printed; empty if a variable that chooses the cluster is wrong
    oc_command_for_tasks: List[str]  # as later plays of this run use it
    fails_the_run: bool
    graphs: Tuple[GraphRead, ...] = ()
    runbook: Optional[RunbookInput] = None  # None unless ocp_runbook is set

    def as_text(self) -> str:
        """The result and the command stand beside the whole, so that facts.py can read them without this module."""
        beside = {"result": self.as_result(), "oc_command": self.oc_command_for_tasks}
        return facts.as_text({"whole": _as_json(self), **beside})

    def as_result(self) -> Dict[str, object]:
        return self.plan.as_result(self.oc_command)

    def with_warning(self, warning: str) -> "Outcome":
        return self._replace(plan=self.plan._replace(warnings=[*self.plan.warnings, warning])) if warning else self


OutcomeByHost = Mapping[str, Outcome]


def _records_in(annotation: Any) -> Iterator[type]:
    """Every NamedTuple that a value of this type can hold, at any depth."""
    if hasattr(annotation, "_asdict"):
        yield annotation
        parts = list(get_type_hints(annotation).values())
    else:
        parts = getattr(annotation, "__args__", None) or []
    for part in parts:
        yield from _records_in(part)


_RECORDS = {each.__name__: each for each in _records_in(Outcome)}


def read_outcome(text: str) -> Outcome:
    outcome: Outcome = facts.from_text(text, _from_json)["whole"]
    return outcome


def _as_json(value: Any) -> object:
    """JSON would make a plain list of a record or a tuple, so each becomes an object that names its type."""
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if hasattr(value, "_asdict"):
        fields = {name: _as_json(field) for name, field in value._asdict().items()}
        return {_TYPE: type(value).__name__, **fields}
    if isinstance(value, tuple):
        return {_TYPE: "tuple", "items": _as_json(list(value))}
    return value


def _from_json(stored: Dict[str, Any]) -> object:
    if _TYPE not in stored:
        return stored
    type_name = stored.pop(_TYPE)
    if type_name == "tuple":
        return tuple(stored["items"])
    return _RECORDS[type_name](**stored)
