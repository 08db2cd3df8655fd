"""Which versions of a graph may be chosen: those that `among` lists, and those that a channel of OKD offers.

OKD's service answers with the builds of every stream, whatever the channel. Their names tell them apart.
"""

import re
from typing import List, Optional

from ...arguments import architecture, is_unset, items
from ...errors import OcpError, quote
from ...inputs.offers import offered
from ...versions.version import Version
from .. import semver
from .graph import Graph, GraphNode
from .planner import NodeTest, spelled

# 4.18.50-multi-x86_64 is one part of the multi-architecture release, and so serves no cluster by itself.
_ARCHITECTURE = r"-((?:multi-)?(?:x86_64|amd64|aarch64|arm64|ppc64le|s390x)|multi)$"
# These show a registry's tags or a tool's output, which may have anything beside versions.
_NOT_TYPED = r"(x86_64|amd64|aarch64|arm64|ppc64le|s390x|multi)|sha256|latest|[/{@]"

# Before this release, stable builds were named by their date, just as nightlies are.
_FIRST_NUMBERED = (4, 16)


def available_in(source: object, arch: str) -> NodeTest:
    """A version whose tag names no architecture counts for any."""
    source = typed_versions(source) or source
    if isinstance(source, str) and not re.search(r"\s|\[|\{", source.strip()):
        source = source.split(",")  # `lookup` joins a list with commas
    try:
        versions = offered(source)
    except OcpError as error:
        raise OcpError(f"among: {error}") from None
    names = {
        str(version)
        for version in versions
        if all(architecture(suffix) == arch for suffix in re.findall(_ARCHITECTURE, version.tag))
    }
    return lambda node: node.version in names or spelled(node.version) in names


def warnings_about_among(source: object) -> List[str]:
    if source is not None and is_unset(source):
        return ["among is empty text, which counts as not given. For a source with nothing, pass []."]
    return []


def typed_versions(source: object) -> List[str]:
    """The versions in their order, if the source is a plain list. A word that is no version is then an error."""
    words = [str(word).strip() for word in items("among", source)] if isinstance(source, (str, list, tuple)) else []
    like_versions = [word for word in words if re.match(r"[vV]?[0-9]", word)]
    if 2 * len(like_versions) < len(words) or any(re.search(_NOT_TYPED, word) for word in words):
        return []
    versions = list(map(spelled, words))
    for word, version in zip(words, versions):
        if not semver.parse(version):
            raise OcpError(f"among has {quote(word)}, which is not a precise version such as 4.17.55. Correct it.")
    return versions


def approved_path(versions: List[str], target: Version) -> List[str]:
    """The versions as a path, if they rise to a precise target. Otherwise they only offer a choice."""
    orders = list(filter(None, map(semver.parse, versions)))
    is_rising = all(one < other for one, other in zip(orders, orders[1:]))
    return versions if is_rising and versions[-1:] == [str(target)] else []


def offered_by(channel: str, graph: Graph, target: Optional[Version], with_candidates: bool = False) -> NodeTest:
    """Which nodes a channel offers. A version that `target` names exactly is always among them.

    `with_candidates` adds the engineering candidates, which a cluster lists among its next moves.
    """
    is_okd = re.search(r"^[a-z-]+-[0-9]+$", channel) or any("okd" in node.version for node in graph.nodes)
    if not is_okd or not channel.startswith(("stable", "next")):
        return lambda _: True
    takes_candidates = with_candidates or channel.startswith("next")

    def is_offered(node: GraphNode) -> bool:
        if node.channels or node.order.is_final or node.order.is_okd_stable or spelled(node.version) == str(target):
            return True
        if is_dated(node.version):
            return node.order.numbers < _FIRST_NUMBERED and ("scos" in node.version) == ("scos" in channel)
        return takes_candidates and "-0." not in node.version

    return is_offered


def is_dated(version: str) -> bool:
    return "-0.okd" in version
