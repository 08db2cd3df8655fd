"""The ways in which one build of the installer differs from another, and the last build of each release.

A tree that preflight is shown has its own list, in its sanity checks.
"""

from typing import Dict, NamedTuple, Tuple

from ...versions.releases import Numbers
from .system_rpms import OPENVSWITCH

OLDEST, NEWEST = (3, 5), (3, 11)
# From here the version role has a file for the first master, and one for every other host.
REWRITTEN_ROLE = (3, 9)

_NOTHING = "nothing, so remove it"
_IN_BOTH = {
    "openshift_hostname": "openshift_kubelet_name_override",
    "openshift_set_node_ip": _NOTHING,
    **{
        f"openshift_cockpit_deployer_{part}": "openshift_cockpit_deployer_image"
        for part in ("prefix", "basename", "version")
    },
}

# 3.10 names each of these images whole, where 3.9 had a prefix and a version for it.
_IMAGES_NAMED_WHOLE = (
    "descheduler grafana_proxy logging_curator logging_elasticsearch logging_elasticsearch_proxy logging_fluentd "
    "logging_kibana logging_kibana_proxy logging_mux prometheus prometheus_alertbuffer prometheus_node_exporter "
    "prometheus_proxy"
)
_GLUSTER_IMAGES = [
    f"storage_glusterfs{cluster}{part}" for cluster in ("", "_registry") for part in ("", "_block", "_heketi", "_s3")
]

REMOVED_IN_3_10: Dict[str, str] = {
    **_IN_BOTH,
    **{
        f"openshift_{image}_image_{part}": f"openshift_{image}_image"
        for image in _IMAGES_NAMED_WHOLE.split()
        for part in ("prefix", "version")
    },
    **{f"openshift_{image}_version": f"openshift_{image}_image" for image in ("docker_gc", *_GLUSTER_IMAGES)},
    **{f"openshift_metrics_image_{part}": "openshift_metrics_<component>_image" for part in ("prefix", "version")},
    **{f"openshift_web_console_{part}": "openshift_web_console_image" for part in ("prefix", "version", "image_name")},
    "openshift_logging_image_prefix": "openshift_logging_<component>_image",
    "openshift_prometheus_alertmanager_image_version": "openshift_prometheus_alertmanager_image",
    # The installer misspells these two, and so lets their right spellings through.
    "openshift_logging_image_verion": "openshift_logging_<component>_image",
    "openshift_prometheus_altermanager_image_prefix": "openshift_prometheus_alertmanager_image",
}

# In 3.11 these lose the word "hosted" and are otherwise the same.
_NO_LONGER_HOSTED = {
    "logging": (
        "curator_nodeselector curator_ops_nodeselector image_pull_secret kibana_nodeselector kibana_ops_nodeselector "
        "master_public_url storage_access_modes storage_host storage_kind storage_labels storage_volume_size"
    ),
    "loggingops": "storage_host storage_kind storage_labels storage_volume_size",
    "metrics": (
        "storage_access_modes storage_host storage_kind storage_labels storage_nfs_directory storage_volume_name "
        "storage_volume_size"
    ),
}
# These change the end of their names too.
_RENAMED = {
    "logging": {
        "deploy": "install_logging",
        "deployer_prefix": "<component>_image",
        "deployer_version": "<component>_image",
        "elasticsearch_cluster_size": "es_cluster_size",
        "elasticsearch_instance_ram": "es_memory_limit",
        "elasticsearch_nodeselector": "es_nodeselector",
        "elasticsearch_ops_cluster_size": "es_ops_cluster_size",
        "elasticsearch_ops_instance_ram": "es_ops_memory_limit",
        "elasticsearch_ops_nodeselector": "es_ops_nodeselector",
        "elasticsearch_pvc_prefix": "es_pvc_prefix",
        "enable_ops_cluster": "use_ops",
        "fluentd_nodeselector_label": "fluentd_nodeselector",
        "hostname": "kibana_hostname",
        "journal_read_from_head": "fluentd_journal_read_from_head",
        "journal_source": "fluentd_journal_source",
        "ops_hostname": "kibana_ops_hostname",
    },
    "metrics": {
        "deploy": "install_metrics",
        "deployer_prefix": "<component>_image",
        "deployer_version": "<component>_image",
        "public_url": "hawkular_hostname",
    },
}

REMOVED_IN_3_11: Dict[str, str] = {
    **_IN_BOTH,
    **{
        f"openshift_hosted_{service}_{end}": f"openshift_{service}_{end}"
        for service, ends in _NO_LONGER_HOSTED.items()
        for end in ends.split()
    },
    **{
        f"openshift_hosted_{service}_{old}": f"openshift_{service}_{new}"
        for service, ends in _RENAMED.items()
        for old, new in ends.items()
    },
    "logging_ops_hostname": "openshift_logging_kibana_ops_hostname",
    "openshift_node_kubelet_args": "openshift_node_groups[<item>].edits",
    "openshift_node_labels": "openshift_node_groups[<item>].labels",
    "oreg_auth_credentials_replace": _NOTHING,
    "oreg_url_master": "oreg_url",
    "oreg_url_node": "oreg_url",
}


class StatedDefault(NamedTuple):
    """A variable for an image's name or a part of it, and the default that a tree spells out for it."""

    enterprise: bool
    variable: str
    value: str


# The name of an RPM, and the releases of it that will do, oldest first.
DemandedRpm = Tuple[str, Tuple[str, ...]]


class Build(NamedTuple):
    release: Numbers  # in the enterprise numbering
    shown: bool = False  # whether it was read from a tree, and not assumed
    adopted: bool = False
    has_first_edits: bool = False  # release 1.0.0 adopted it, by rules that are not modelled
    has_outdated_edits: bool = False  # a release from 1.1.0 to 1.3.0 adopted it, so its role stops every run
    earlier_upgrades: Tuple[Numbers, ...] = ()  # the releases before its own that it has an upgrade to

    # What it refuses.
    origin_tags: str = ".*"
    enterprise_tags: str = ".*"
    checks_formats: bool = False  # of openshift_pkg_version and openshift_release
    removed_variables: Tuple[Tuple[str, str], ...] = ()  # each with what replaces it
    needs_login: bool = False  # for registry.redhat.io

    # Its package_version health check.
    demanded_rpms: Tuple[DemandedRpm, ...] = ()  # beside OpenShift's own
    overlooks_installed_rpms: bool = False  # it looks only at what is available

    # Its docker_image_availability health check.
    has_last_image_check: bool = True  # it asks for the same images as the last build of its release
    upgrade_checks_images: bool = True

    new_hosts_decide: bool = False  # its scale-up does not ask the first master

    # How its stock role settles a version.
    crio_switch: str = ""  # the variable that stops it asking Docker
    strips_wildcard: bool = False  # from openshift_pkg_version
    cuts_installed: bool = False  # to the release
    reads_osm_image: bool = True  # on a host that is not installed yet
    default_tag: str = "latest"  # of an enterprise image
    misreads_origin: bool = False  # it takes the wrong part of the version that Docker reports
    floats_upgrades: bool = False  # it leaves an unpinned upgrade's first master the newest RPM

    # Which hosts its stock role stops when their newest RPM is not, as a string, the version.
    compares_containerized: bool = False
    compares_rpm_hosts: bool = False
    compares_first_master_only: bool = False
    queries_version: bool = False  # it lists the RPMs of the version, and not those of the release
    excluders_by_release: bool = True  # an upgrade checks the target's excluders, and not the newest

    # Its images, where they may differ from the records, which describe each release's last build.
    stated_defaults: Tuple[StatedDefault, ...] = ()
    moves_etcd_to_satellite: bool = False  # an oreg_url of the form host/name-${component} moves etcd's image too
    metrics_are_components: bool = False  # in 3.11, so that their enterprise names start with ose-
    etcd_version: str = "3.2.22"
    origin_registry: str = "docker.io"
    origin_has_own_console: bool = True

    @property
    def hands_on_the_first_masters_pins(self) -> bool:
        """Whether every host gets the first master's tag and package pin, and not only its version."""
        return self.release >= REWRITTEN_ROLE

    @property
    def rechecks_its_own_tag(self) -> bool:
        """Whether other roles run the version role again, which then checks the tag it made as if it had been typed."""
        return self.release == (3, 6)


_ENTERPRISE_TAGS = r"(^v\d+\.\d+(\.\d+)*(-\d+(\.\d+)*)?$)"
_PRECISE_ORIGIN_TAGS = r"(^v?\d+\.\d+\.\d+(-[\w\-\.]*)?$)"
_ONLY_OPENVSWITCH = ((OPENVSWITCH, ("2.6", "2.7", "2.8", "2.9")),)
_LATE = Build((3, 10), origin_tags=r"(^v?\d+\.\d+.*)", enterprise_tags=_ENTERPRISE_TAGS, checks_formats=True)

# Up to 3.9 an installer that preflight is not shown is taken to be adopted.
LAST_BUILDS: Dict[Numbers, Build] = {
    (3, 5): Build(
        (3, 5),
        adopted=True,
        has_last_image_check=False,
        upgrade_checks_images=False,
        new_hosts_decide=True,
        reads_osm_image=False,
        default_tag="v3.5",
        overlooks_installed_rpms=True,
        excluders_by_release=False,
    ),
    (3, 6): Build(
        (3, 6),
        adopted=True,
        upgrade_checks_images=False,
        new_hosts_decide=True,
        origin_tags=_PRECISE_ORIGIN_TAGS,
        enterprise_tags=r"(^v\d+\.\d+[\.\d+]*(-\d+)?$)",
        demanded_rpms=_ONLY_OPENVSWITCH,
        reads_osm_image=False,
        strips_wildcard=True,
        compares_containerized=True,
        excluders_by_release=False,
    ),
    (3, 7): Build(
        (3, 7),
        adopted=True,
        origin_tags=r"(^v?\d+\.\d+(\.\d+(-[\w\-\.]*)?)?$)",
        enterprise_tags=_ENTERPRISE_TAGS,
        demanded_rpms=_ONLY_OPENVSWITCH,
        crio_switch="openshift_use_crio_only",
        floats_upgrades=True,
        compares_containerized=True,
        compares_first_master_only=True,
        excluders_by_release=False,
    ),
    (3, 9): Build(
        (3, 9),
        adopted=True,
        origin_tags=_PRECISE_ORIGIN_TAGS,
        enterprise_tags=_ENTERPRISE_TAGS,
        checks_formats=True,
        demanded_rpms=_ONLY_OPENVSWITCH,
        crio_switch="openshift_use_crio_only",
        compares_rpm_hosts=True,
        queries_version=True,
    ),
    (3, 10): _LATE._replace(removed_variables=tuple(REMOVED_IN_3_10.items())),
    (3, 11): _LATE._replace(
        release=(3, 11),
        removed_variables=tuple(REMOVED_IN_3_11.items()),
        needs_login=True,
        cuts_installed=True,
        reads_osm_image=False,
        moves_etcd_to_satellite=True,
        metrics_are_components=True,
        etcd_version="3.2.32",
        origin_registry="quay.io",
        origin_has_own_console=False,
    ),
}


def installer_release(release: Numbers) -> Numbers:
    """Origin 1.5 and the enterprise 3.5 have one installer."""
    return (3, release[1])


def last_build(release: Numbers) -> Build:
    """Releases before 3.5, which a long upgrade may pass through, are taken to behave as 3.5 does."""
    release = installer_release(release)
    return LAST_BUILDS[max(release, OLDEST)]._replace(release=release)
