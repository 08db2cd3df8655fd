"""One order for the mirrors of a source, from the lists that several rules give."""

from collections import deque
from typing import Dict, List, Sequence, Set


def merged_order(source: str, lists: Sequence[Sequence[str]]) -> List[str]:
    """The order that a node gets. The source is part of it, and comes last unless a list puts it earlier.

    Each place follows all that some list puts before it. Places that become free together go by name, so separate
    lists interleave. Where lists contradict each other, the first remaining name goes next.
    """
    successors: Dict[str, Set[str]] = {}
    predecessors: Dict[str, Set[str]] = {}
    for mirrors in lists:
        chain = [*mirrors] if source in mirrors else [*mirrors, source]
        for earlier, later in zip(chain, chain[1:]):
            successors.setdefault(earlier, set()).add(later)
            predecessors.setdefault(later, set()).add(earlier)
    by_name = sorted({*successors, *predecessors})
    free = deque(place for place in by_name if place not in predecessors)
    order: Dict[str, None] = {}
    remaining = (place for place in by_name if place not in order)
    while len(order) < len(by_name):
        place = free.popleft() if free else next(remaining)
        order[place] = None
        for later in sorted(successors.get(place, ())):
            predecessors[later].discard(place)
            if not predecessors[later] and later not in order:
                free.append(later)
    return list(order)
