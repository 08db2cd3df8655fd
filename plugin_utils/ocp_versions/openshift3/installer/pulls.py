"""The images that one hop makes a host or its cluster pull, by their full names."""

import re
from typing import Iterable, List, NamedTuple, Optional, Sequence, Set

from ...arguments import flag
from ...errors import OcpError
from ...inputs.inventory import first_set
from ...registry.references import Image, fill_template, parse_image
from .add_on_images import BROKER_IMAGES, LOGGING_IMAGES, METRICS_IMAGES, MONITORING_IMAGES
from .builds import NEWEST, installer_release
from .core_images import CONSOLE_IMAGES, CORE_IMAGES
from .image_records import (
    RED_HAT,
    BesideComponents,
    Default,
    ImageRecord,
    InPlaceOfOrigin,
    Named,
    Names,
    PulledBy,
    Tag,
    TagOf,
)
from .run import INSTALL, Host, Run

IMAGES = [
    *CORE_IMAGES,
    *CONSOLE_IMAGES,
    *BROKER_IMAGES,
    *MONITORING_IMAGES,
    *LOGGING_IMAGES,
    *METRICS_IMAGES,
]

_ORIGINS_PATH = "openshift/origin-${component}"


def version_image(run: Run, host: Host) -> Image:
    """The image whose tag says which version a host runs."""
    names = ["ocp_image"]
    if run.is_3_10_or_later:
        names.append("osn_image")
    elif run.build.reads_osm_image or run.kind != INSTALL:
        names.append("osm_image")
    # No release takes it from oreg_url before 3.10, but with no deployment type nothing else says which image it is.
    if run.is_3_10_or_later or host.enterprise is None:
        names.append("oreg_url")
    name, value = first_set(host.variable, *names)
    if value is None and host.enterprise is None:
        raise OcpError("This host's image is unknown. Set openshift_deployment_type, or ocp_image.")
    template = default_format(run, bool(host.enterprise)) if value is None else value
    try:
        return parse_image(fill_template(template, "latest", "node" if run.is_3_10_or_later else None))
    except OcpError as error:
        raise OcpError(f"{name}: {error}") from None


class Tags(NamedTuple):
    given: str  # openshift_image_tag
    binary: str  # what the binary makes of ${version}: its own version


class NeededImage(NamedTuple):
    image: Image
    is_a_guess: bool = False  # the installer's own name for it is not known for certain


def host_pulls(run: Run, host: Host, tags: Tags, records: Sequence[ImageRecord] = IMAGES) -> List[NeededImage]:
    """What runs on the host itself. While masters pass through 3.8, only their control plane moves."""
    runs_in_containers = not host.runs_rpms(run)
    is_node = host.is_node and not run.is_passing_through
    roles = {
        PulledBy.NODE: is_node,
        PulledBy.CONTAINERIZED_NODE: runs_in_containers and is_node,
        PulledBy.CONTAINERIZED_MASTER: runs_in_containers and host.master,
        PulledBy.CONTAINERIZED_ETCD: runs_in_containers and host.etcd and not run.is_passing_through,
        PulledBy.MASTER: host.master,
        PulledBy.ETCD_ON_A_MASTER: host.master and host.etcd,
    }
    return pulls_of(_pulled_by({role for role, has_it in roles.items() if has_it}, records), run, host, tags)


def etcd_pulls(run: Run, host: Host) -> List[NeededImage]:
    """etcd's image, if the host runs one. It has a tag of its own, so OpenShift's tag does not matter."""
    records = _pulled_by({PulledBy.CONTAINERIZED_ETCD, PulledBy.ETCD_ON_A_MASTER}, IMAGES)
    return host_pulls(run, host, Tags("latest", "latest"), records)


def cluster_pulls(run: Run, first_master: Host, tags: Tags) -> List[NeededImage]:
    """The pods that the cluster places where it likes. The first master's variables say which."""
    if run.is_passing_through:
        return []
    runs = {PulledBy.EVERY_RUN}
    if not run.leaves_the_masters_alone:
        runs |= {PulledBy.INSTALL_AND_UPGRADE, PulledBy.INSTALL if run.kind == INSTALL else PulledBy.UPGRADE}
    return pulls_of(_pulled_by(runs, IMAGES), run, first_master, tags)


def pulls_of(records: Iterable[ImageRecord], run: Run, host: Host, tags: Tags) -> List[NeededImage]:
    """The images of those records that this release has, and that the inventory switches on."""
    if host.enterprise is None:
        return []
    latest = "openshift_image_config_latest"
    if run.build.release >= (3, 7) and flag(latest, host.variable(latest), False):
        tags = tags._replace(binary="latest")
    defaults = ((record, _default(record, host)) for record in records if _is_in_run(record, run))
    return [
        Reference(record, default, run, host, tags).pull()
        for record, default in defaults
        if default and _is_switched_on(record, host)
    ]


def _pulled_by(pullers: Set[PulledBy], records: Sequence[ImageRecord]) -> List[ImageRecord]:
    return [record for record in records if record.pulled_by in pullers]


def _is_in_run(record: ImageRecord, run: Run) -> bool:
    is_in_release = record.releases.first <= installer_release(run.release) <= record.releases.last
    return is_in_release and (record.is_in_build is None or record.is_in_build(run.build))


def _default(record: ImageRecord, host: Host) -> Optional[Default]:
    if host.enterprise:
        return record.enterprise
    if record.origin_with_oreg_url and host.variable("oreg_url") is not None:
        return record.origin_with_oreg_url
    return record.origin


def _is_switched_on(record: ImageRecord, host: Host) -> bool:
    return all(
        flag(*first_set(host.variable, *switch.variables), switch.default) == switch.needed_value
        for switch in record.switches
    )


def default_format(run: Run, is_enterprise: bool) -> str:
    """What stands for oreg_url where that is not set."""
    name = ("openshift3/ose" if is_enterprise else "openshift/origin") + "-${component}:${version}"
    if not run.is_3_10_or_later:
        return name
    red_hat = "registry.redhat.io" if run.build.release == NEWEST else "registry.access.redhat.com"
    return f"{red_hat if is_enterprise else run.build.origin_registry}/{name}"


class Reference:
    """One record's image on one host."""

    def __init__(self, record: ImageRecord, default: Default, run: Run, host: Host, tags: Tags) -> None:
        self._record, self._default, self._run, self._host, self._tags = record, default, run, host, tags
        self._last_source = "the installer's default"  # what to blame if the result is no image's name
        self._varies_with_build = record.needs_the_tree or default.tag in (TagOf.ETCD, TagOf.ETCD_WITH_V)
        self._is_beyond_the_installer = False  # whether the installer cannot make a name of this oreg_url

    def pull(self) -> NeededImage:
        text, build = self._text(), self._run.build
        is_assumed = self._varies_with_build and build.release == NEWEST and not build.shown
        try:
            return NeededImage(parse_image(text), is_assumed or self._is_beyond_the_installer)
        except OcpError as error:
            raise OcpError(f"{self._last_source}: {error}") from None

    def _text(self) -> str:
        overrides, default = self._record.overrides, self._default
        tag = self._override(overrides.tag) or self._tag(default.tag)
        whole, repository = self._override(overrides.whole), self._override(overrides.repository)
        if whole:
            self._varies_with_build = False
            return whole.replace("${version}", tag)
        if repository:
            return _add_tag(repository, tag)
        if isinstance(default, Named):
            prefix = self._override(overrides.prefix) or default.prefix
            text = f"{prefix}{self._override(overrides.basename) or default.basename}:{tag}"
            return self._moved_to_oreg_host(text) if default.moves_to_oreg_host else text
        if isinstance(default, InPlaceOfOrigin):
            return self._replace_origin(default).replace("${version}", tag)
        image_format = self._format()
        if isinstance(default, BesideComponents):
            image_format = re.sub(r"(?:ose|origin)-(?=\$\{component\})", "", image_format)
        text = image_format.replace("${component}", default.name).replace("${version}", tag)
        return _add_tag(text, tag) if self._record.ignores_tag_in_format else text

    def _format(self) -> str:
        own = self._override((*self._record.overrides.image_format, "oreg_url"))
        # Origin's default registry changed during 3.11.
        self._varies_with_build = own is None and not self._host.enterprise
        return own or default_format(self._run, bool(self._host.enterprise))

    def _replace_origin(self, default: InPlaceOfOrigin) -> str:
        image_format = self._override(("oreg_url",)) or ""
        if _ORIGINS_PATH not in image_format:
            self._is_beyond_the_installer = bool(image_format)
            image_format = default_format(self._run, is_enterprise=False)
        if default.is_red_hats:
            image_format = image_format.replace(self._run.build.origin_registry + "/", RED_HAT)
        return image_format.replace(_ORIGINS_PATH, default.path)

    def _moved_to_oreg_host(self, text: str) -> str:
        """All of oreg_url before its last two parts replaces the host, provided that it has a dot."""
        host, *path = (self._override(("oreg_url",)) or "").rsplit("/", 2)
        moves = "." in host and (len(path) == 2 or self._run.build.moves_etcd_to_satellite)
        return host + "/" + text.partition("/")[2] if moves else text

    def _tag(self, tag: Tag) -> str:
        if isinstance(tag, str):
            return tag
        etcd = self._run.build.etcd_version
        return {
            TagOf.INVENTORY: self._tags.given,
            TagOf.BINARY: self._tags.binary,
            TagOf.ETCD: etcd,
            TagOf.ETCD_WITH_V: "v" + etcd,
        }[tag]

    def _override(self, names: Names) -> Optional[str]:
        name, value = first_set(self._host.variable, *names) if names else ("", None)
        if value is None:
            return self._stated_default(names)
        self._last_source = name
        return str(value).strip()

    def _stated_default(self, names: Names) -> Optional[str]:
        """What the tree spells out for the first of these variables. It says nothing of images that follow oreg_url."""
        if not isinstance(self._default, Named):
            return None
        stated = [each for each in self._run.build.stated_defaults if each.enterprise == self._host.enterprise]
        return next((each.value for name in names for each in stated if each.variable == name), None)


def _add_tag(reference: str, tag: str) -> str:
    return re.sub(r":[^:/]*$", "", reference) + ":" + tag
