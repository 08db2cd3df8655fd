"""A question for the registry client, and how one is made from an image, the options and any mirror rules."""

from typing import TYPE_CHECKING, List, NamedTuple, Optional, Tuple

from ..arguments import is_unset
from ..errors import OcpError
from .options import RegistrySettings
from .references import Image
from .routes import NodeRegistries, RegistryRoute, find_routes

if TYPE_CHECKING:
    from .mirror_rules import MirrorRules


class Question(NamedTuple):
    routes: Tuple[RegistryRoute, ...]  # the first of them that has the image answers
    want: str
    platform: str
    timeout: float
    are_mirrors: bool = False  # then any failure moves on to the next route, and not only a 404


def question_about(
    image: Image, want: str, settings: RegistrySettings, nodes: NodeRegistries, rules: "Optional[MirrorRules]" = None
) -> Question:
    """An image that a mirror rule covers is asked for in its mirrors alone."""
    routes: List[RegistryRoute] = []
    are_mirrors = False
    for route in find_routes(image, settings, nodes):
        mirrors = rules.mirrors_of(route.image, for_its_tags=want == "tags") if rules else None
        if mirrors is None:
            routes.append(route)
        else:
            routes += [find_routes(mirror, settings, nodes)[0] for mirror in mirrors]
            are_mirrors = True
    if not routes:
        kind = "digests" if image.digest else "tags"
        raise OcpError(f"{image}: its mirror rule has NeverContactSource, and leaves no mirror for {kind}. Add one.")
    return Question(tuple(routes), want, settings.platform, settings.timeout, are_mirrors)


def mirrors_keyword(objects: object) -> "Optional[MirrorRules]":
    if is_unset(objects):
        return None
    from .mirror_rules import read_mirror_rules  # here, so that a worker that has no rules need not load it

    return read_mirror_rules(objects)
