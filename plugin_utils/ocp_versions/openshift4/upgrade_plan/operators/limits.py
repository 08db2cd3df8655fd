"""The last release that an operator allows, by its olm.maxOpenShiftVersion as OLM itself reads it."""

import json
import re
from typing import Optional

from ....kubernetes.fields import Object, excerpt, mapping_at
from ....versions.releases import Numbers
from ...catalog.model import Bundle
from ..releases import TWINS

PROPERTY = "olm.maxOpenShiftVersion"
ALLOWS_NOTHING = (0, 0)  # OLM blocks every minor version update for a limit that it cannot read

_ANNOTATION = "operatorframework.io/properties"
# A release, perhaps with a patch of 0. OLM allows a v, spaces, leading zeros and build metadata.
_LIMIT = r" *v?([0-9]{1,18})(?:\.([0-9]{1,18})(?:\.0*(?:\+[0-9A-Za-z.-]+)?)?)? *"


class UnreadableLimit(Exception):
    """Its text completes the sentence 'Its limit is invalid:'."""


def limit_of_csv(csv: Object) -> Optional[Numbers]:
    annotation = mapping_at(csv, "metadata", "annotations").get(_ANNOTATION, "{}")
    try:
        # Numbers stay text, or 4.20 would become 4.2. Ansible may have made a dictionary of the text already.
        text = annotation if isinstance(annotation, str) else json.dumps(annotation)
        document = json.loads(text, parse_float=str, parse_int=str)
        properties = [] if document is None else document.get("properties") or []
        values = [entry.get("value") for entry in properties if entry and entry.get("type") == PROPERTY]
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise UnreadableLimit(f"its annotation {_ANNOTATION} is not a list of properties") from None
    if not values:
        return None
    if len(values) > 1:
        raise UnreadableLimit("it is given more than once")
    limit = _parsed(values[0])
    if limit is None:
        raise UnreadableLimit(f"'{excerpt(str(values[0]))}' is not a release")
    return limit


def limit_of_bundle(bundle: Bundle) -> Optional[Numbers]:
    if not bundle.max_openshift:
        return None
    return _parsed(bundle.max_openshift) or ALLOWS_NOTHING


def allows(limit: Optional[Numbers], leaves: Numbers, enters: Numbers) -> bool:
    """Whether a limit allows a minor version update. OLM asks only for the next release, and 5.0 is 4.23's twin."""
    major, minor = TWINS.get(leaves, leaves)
    least: Numbers = (major, minor + 1)
    if enters[0] == leaves[0]:
        least = max(least, enters)
    return limit is None or TWINS.get(limit, limit) >= least


def _parsed(value: object) -> Optional[Numbers]:
    numbers = re.fullmatch(_LIMIT, value) if isinstance(value, str) else None
    return tuple(map(int, numbers.groups("0"))) if numbers else None
