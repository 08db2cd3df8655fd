"""A cluster's mirror rules, and the places that they make a node pull an image from."""

import re
from collections import deque
from contextlib import suppress
from typing import Dict, List, NamedTuple, Optional, Sequence, Set

from ..errors import OcpError, quote
from ..kubernetes.fields import list_at, text_at
from ..kubernetes.kinds import CONTENT_SOURCE_POLICY, DIGEST_MIRROR_SET, TAG_MIRROR_SET
from ..kubernetes.objects import Objects
from .references import MAX_REFERENCE, Image, parse_image

_NEVER, _ALLOW = "NeverContactSource", "AllowContactingSource"
_FIELDS = {
    DIGEST_MIRROR_SET: "imageDigestMirrors",
    CONTENT_SOURCE_POLICY: "repositoryDigestMirrors",
    TAG_MIRROR_SET: "imageTagMirrors",
}
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_PLACE = rf"{_LABEL}(?:\.{_LABEL})*(?::[0-9]+)?(?:/[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*)*"
_WILDCARD = rf"\*(?:\.{_LABEL})+"


class _MirrorEntry(NamedTuple):
    """One entry of one object."""

    source: str
    mirrors: List[str]
    policy: str
    serves_tags: bool


class _Rule(NamedTuple):
    """All that the entries say of one source. Each order holds the source itself too, or is empty."""

    source: str
    by_digest: List[str]
    by_tag: List[str]
    blocks_source: bool


class MirrorRules:
    def __init__(self, objects: Objects) -> None:
        """It raises OcpError for rules that the cluster would reject."""
        by_source: Dict[str, List[_MirrorEntry]] = {}
        for kind, field in _FIELDS.items():
            for document in objects.of(kind):
                for item in list_at(document, "spec", field):
                    policy = "" if kind == CONTENT_SOURCE_POLICY else text_at(item, "mirrorSourcePolicy")
                    mirrors = list(map(str, list_at(item, "mirrors")))
                    entry = _MirrorEntry(text_at(item, "source"), mirrors, policy or _ALLOW, kind == TAG_MIRROR_SET)
                    by_source.setdefault(entry.source, []).append(entry)
        # Only the longest source that matches applies. Between equally long ones the name decides.
        sources = sorted(by_source, key=lambda source: (-len(source), source))
        self._rules = [rule for rule in (_merged(source, by_source[source]) for source in sources) if rule]

    def pull_sources(self, reference: str) -> List[str]:
        """The references that a node would try, in its order and each once. `reference` must have its host."""
        rule = self._rule_for(reference)
        if rule is None:
            return [reference]
        return self._rewritten(reference, rule, (rule.by_digest if "@" in reference else rule.by_tag) or [rule.source])

    def mirrors_of(self, image: Image, for_its_tags: bool = False) -> Optional[List[Image]]:
        """None if the image is pulled from its source alone. Tags may be listed at any mirror of the repository."""
        reference = str(image)
        rule = self._rule_for(reference)
        if rule and for_its_tags:
            places = self._rewritten(reference, rule, [*rule.by_tag, *rule.by_digest])
        else:
            places = self.pull_sources(reference)
        return None if places == [reference] else [parse_image(place) for place in places if place != reference]

    def sources_of(self, mirrored: str) -> List[str]:
        """The references that the rules for digests turn into this one."""
        return [
            rule.source + mirrored[len(place) :]
            for rule in self._rules
            for place in rule.by_digest
            if place != rule.source and not rule.source.startswith("*.") and _matched_length(place, mirrored)
        ]

    def mirror_hosts(self) -> Set[str]:
        """The hosts that hold only mirrors. One that is a source too, as a public registry may be, is left out."""
        places = {place for rule in self._rules for place in rule.by_digest}
        sources = {_host_of(rule.source) for rule in self._rules}
        return set(map(_host_of, places)) - sources

    def mirror_hosts_for(self, reference: str) -> Set[str]:
        """The hosts of the mirrors that serve this image, which may itself be named by its mirror."""
        places = [reference] if self.sources_of(reference) else []
        with suppress(OcpError):  # no node can follow the rule, so it leads to no host
            places += [place for place in self.pull_sources(reference) if place != reference]
        return set(map(_host_of, places))

    def _rule_for(self, reference: str) -> Optional[_Rule]:
        return next((rule for rule in self._rules if _matched_length(rule.source, reference)), None)

    def _rewritten(self, reference: str, rule: _Rule, places: Sequence[str]) -> List[str]:
        rest = reference[_matched_length(rule.source, reference) :]
        references = dict.fromkeys(reference if place == rule.source else place + rest for place in places)
        for rewritten in references:
            if not _is_usable(rewritten):
                raise OcpError(
                    f"The mirror rule for {quote(rule.source)} turns {quote(reference)} into {quote(rewritten)}, "
                    "which no node can pull. Correct the rule."
                )
        # NeverContactSource blocks all that lies within its source, even a mirror.
        rules = {place: self._rule_for(place) for place in references}
        return [place for place, own_rule in rules.items() if not (own_rule and own_rule.blocks_source)]


def read_mirror_rules(value: object) -> MirrorRules:
    """Rules that may be incomplete would send questions to the wrong place, so a failed query is an error here."""
    objects = Objects(value)
    if objects.failures:
        raise OcpError(
            f"The task that should list the mirror rules failed ({objects.failures[0].cause}). Fix that task."
        )
    return MirrorRules(objects)


def pull_sources(value: object, objects: object) -> List[str]:
    """The ocp_pull_sources filter."""
    image = parse_image(value)
    if image.registry is None:
        raise OcpError(
            f"{quote(value)} names no registry, and a node's search list is no part of its mirror rules. "
            "Put the host in the name."
        )
    # A node compares hosts letter by letter, so a host keeps its capitals.
    typed = str(value).strip()
    return read_mirror_rules(objects).pull_sources(typed if typed.lower() == str(image).lower() else str(image))


def _merged(source: str, entries: List[_MirrorEntry]) -> Optional[_Rule]:
    """None if the entries name no mirror but the source itself. Then even their policy is passed over."""
    for entry in entries:
        fault = _fault(entry, entries[0].policy)
        if fault:
            raise OcpError(f"The cluster would reject the mirror rules for {quote(source)}: {fault}.")
    real = [entry for entry in entries if any(mirror != source for mirror in entry.mirrors)]
    by_digest = merged_order(source, [entry.mirrors for entry in real if not entry.serves_tags])
    by_tag = merged_order(source, [entry.mirrors for entry in real if entry.serves_tags])
    return _Rule(source, by_digest, by_tag, entries[0].policy == _NEVER) if real else None


def _fault(entry: _MirrorEntry, policy_of_the_others: str) -> str:
    if not _fits(f"{_WILDCARD}|{_PLACE}", entry.source):
        return "a source must be a host, a namespace, a repository or *.domain, with no scheme, tag or digest"
    for mirror in entry.mirrors:
        if not _fits(_PLACE, mirror):
            return f"the mirror {quote(mirror)} must be a host, a namespace or a repository, with no scheme or tag"
    if entry.policy not in (_NEVER, _ALLOW):
        return f"mirrorSourcePolicy is {quote(entry.policy)}, and must be {_NEVER} or {_ALLOW}"
    if entry.policy != policy_of_the_others:
        return f"one rule has {_NEVER} and another does not. Give them all the same mirrorSourcePolicy"
    if entry.policy == _NEVER and entry.source in entry.mirrors:
        return f"it has {_NEVER}, but is listed among its own mirrors"
    return ""


def _host_of(place: str) -> str:
    return place.partition("/")[0].lower()


def _fits(pattern: str, text: str) -> bool:
    return len(text) <= MAX_REFERENCE and re.fullmatch(pattern, text) is not None


def _matched_length(source: str, reference: str) -> int:
    """How much of the reference a mirror replaces, or 0 if the source does not match. It matches whole parts only."""
    if source.startswith("*."):
        start = reference.partition("/")[0].find(source[1:])
        end = start + len(source) - 1 if start >= 0 else 0
    else:
        end = len(source) if reference.startswith(source) else 0
    return end if reference[end : end + 1] in ("", "/", ":", "@") else 0


def _is_usable(reference: str) -> bool:
    try:
        return parse_image(reference).registry is not None
    except OcpError:
        return False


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
