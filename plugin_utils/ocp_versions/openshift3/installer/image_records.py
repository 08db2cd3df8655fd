"""What is said of one image: its name, its tag, who pulls it, and the inventory variables that change these."""

from enum import Enum
from typing import Callable, NamedTuple, Optional, Tuple, Union

from ...versions.releases import Numbers
from .builds import NEWEST, Build

RED_HAT = "registry.access.redhat.com/"

# Inventory variables for one thing. The first of them that is set counts.
Names = Tuple[str, ...]


class Releases(NamedTuple):
    first: Numbers = (0, 0)
    last: Numbers = NEWEST


def only(release: Numbers) -> Releases:
    return Releases(release, release)


class PulledBy(Enum):
    NODE = "every node"
    CONTAINERIZED_NODE = "a containerized node"
    CONTAINERIZED_MASTER = "a containerized master"
    CONTAINERIZED_ETCD = "a containerized etcd host"
    MASTER = "every master"
    ETCD_ON_A_MASTER = "a master that is an etcd host"
    # The cluster places the remaining ones where it likes, so they belong to a kind of run.
    INSTALL = "an install"
    UPGRADE = "an upgrade"
    INSTALL_AND_UPGRADE = "an install or an upgrade"
    EVERY_RUN = "an install, an upgrade or a scale-up"


class TagOf(Enum):
    INVENTORY = "openshift_image_tag"
    BINARY = "the version of the binary that asks for the image"
    ETCD = "the version of etcd that the installer's build names"
    ETCD_WITH_V = "the same, after a v"


Tag = Union[str, TagOf]


class Component(NamedTuple):
    """The image format, oreg_url, with this in place of ${component}."""

    name: str
    tag: Tag = TagOf.INVENTORY


class BesideComponents(NamedTuple):
    """An image in the components' namespace, whose name lacks their ose- or origin-."""

    name: str
    tag: Tag = TagOf.INVENTORY


class Named(NamedTuple):
    """An image with a name of its own. One with no host goes through Docker's search list."""

    prefix: str
    basename: str
    tag: Tag = TagOf.INVENTORY
    moves_to_oreg_host: bool = False


class InPlaceOfOrigin(NamedTuple):
    """The image format with this path in place of openshift/origin-${component}."""

    path: str
    tag: Tag
    is_red_hats: bool = False  # then Red Hat's registry takes the place of Origin's usual one


Default = Union[Component, BesideComponents, Named, InPlaceOfOrigin]


class Switch(NamedTuple):
    variables: Names
    default: bool
    needed_value: bool = True


def on_by_default(*variables: str) -> Switch:
    return Switch(variables, default=True)


def off_by_default(*variables: str) -> Switch:
    return Switch(variables, default=False)


class Overrides(NamedTuple):
    """The variables that replace an image's name, or a part of it."""

    whole: Names = ()
    repository: Names = ()  # everything but the tag
    prefix: Names = ()
    basename: Names = ()
    tag: Names = ()
    image_format: Names = ()  # used in place of oreg_url


_NO_OVERRIDES = Overrides()


def replaced_by(*variables: str) -> Overrides:
    return Overrides(whole=variables)


class ImageRecord(NamedTuple):
    releases: Releases
    pulled_by: PulledBy
    origin: Optional[Default]  # None if this deployment type has no such image
    enterprise: Optional[Default]
    overrides: Overrides = _NO_OVERRIDES
    switches: Tuple[Switch, ...] = ()
    origin_with_oreg_url: Optional[Default] = None  # if that differs from `origin`
    ignores_tag_in_format: bool = False  # elsewhere a literal tag in oreg_url beats the image's own
    is_in_build: Optional[Callable[[Build], bool]] = None  # if only some builds of the release have it
    needs_the_tree: bool = False  # whether it is only a guess while the build is assumed


def image_of_both(
    releases: Releases, pulled_by: PulledBy, image: Default, overrides: Overrides = _NO_OVERRIDES, *switches: Switch
) -> ImageRecord:
    """An image that Origin and the enterprise product name alike."""
    return ImageRecord(releases, pulled_by, origin=image, enterprise=image, overrides=overrides, switches=switches)
