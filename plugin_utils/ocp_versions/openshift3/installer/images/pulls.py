"""The images that one hop makes a host or its cluster pull."""

from typing import Iterable, List, Optional, Sequence, Set

from ....arguments import flag
from ....errors import OcpError
from ....inputs.inventory import first_set
from ....registry.references import Image, fill_template, parse_image
from ..builds import installer_release
from ..run import INSTALL, Host, Run
from . import brokers, consoles, core, logs, metrics, monitoring
from .records import Default, ImageRecord, PulledBy
from .references import NeededImage, Reference, Tags, default_format

IMAGES = [
    *core.CORE_IMAGES,
    *consoles.CONSOLE_IMAGES,
    *brokers.BROKER_IMAGES,
    *monitoring.MONITORING_IMAGES,
    *logs.LOGGING_IMAGES,
    *metrics.METRICS_IMAGES,
]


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
