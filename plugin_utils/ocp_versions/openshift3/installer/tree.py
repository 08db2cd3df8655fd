"""Reading a checkout of openshift-ansible: its release, whether it is adopted, and what varies with its build."""

import glob
import os
import re
from typing import Callable, Iterator, List, Tuple

from ...arguments import read_path
from ...errors import OcpError
from .builds import Build, DemandedRpm, StatedDefault
from .system_rpms import DOCKER, OPENVSWITCH

_UPGRADES = "playbooks/byo/openshift-cluster/upgrades"
_ROLE = "roles/openshift_version/tasks/"
_CHECKER = "roles/openshift_health_checker/"
_ANY_TAG = ".*"

_DEFAULT_UP_TO_3_9 = re.compile(
    r"""
    ^__(\w+_(?:prefix|version|tag)):\ +        # the variable, after two underscores
    (?: "?([\w./:-]+)"?                        # a plain value,
      | "\{\{[\w |]*default\ ?\('([^']+)'\)\ \}\}"  # or what stands in for another variable
    )\ *$
    """,
    re.MULTILINE | re.VERBOSE,
)
# A row of package_version's tables, such as `(3, 9): ["1.12", "1.13"]` or `"3.6": "2.6"`.
_DEMAND = re.compile(r'^ +[("]3[,.] ?(\d+)[)"]: (.*)', re.MULTILINE)
# From 3.10 these roles spell out Origin's image, which changed from build to build.
_ORIGINS_OWN_IMAGES = {
    "ansible_service_broker": "ansible-service-broker",
    "openshift_cluster_monitoring_operator": "cluster-monitoring-operator",
}


def read_tree(directory: object) -> Build:
    """Each trait is known by some words in the tree's own files. `Build` says what the traits mean."""
    top = read_path(directory)

    def text(pattern: str) -> str:
        return "".join(map(_read, sorted(glob.glob(os.path.join(glob.escape(top), pattern)))))

    # An installed RPM has no spec file, but every tree has the upgrade to its own release.
    minors = [int(minor) for path in _listed(os.path.join(top, _UPGRADES)) for minor in re.findall(r"^v3_(\d+)$", path)]
    whole_role = text(_ROLE + "*.yml")
    role = re.sub(r"(?m)^.*ocp_.*", "", whole_role)  # the pack's own lines show nothing of the build
    if not minors or not whole_role:
        raise OcpError(
            f"openshift_ansible_dir is {directory}, which is not openshift-ansible 3.5 to 3.11. "
            "Name the folder that holds its roles/ and playbooks/."
        )
    sanity = text("roles/lib_utils/action_plugins/sanity_checks.py")
    origin_tags, enterprise_tags = _tag_patterns(role + sanity)
    facts = text("roles/openshift_facts/defaults/main.yml")
    crio = re.search(r"openshift_use_crio(?:_only)?", role)
    etcd = re.search(r'r_etcd_default_version: "(.*)"', text("roles/etcd/defaults/main.y*ml"))
    metrics = text("roles/openshift_metrics/defaults/main.y*ml")
    check = text(_ROLE + "masters_and_nodes.yml")
    initializer = text("playbooks/common/openshift-cluster/initialize_openshift_version.yml")
    scale_up = text("playbooks/byo/openshift-node/scaleup.yml")
    package_listing = text(_CHECKER + "library/aos_version.py")
    image_check = text(_CHECKER + "openshift_checks/docker_image_availability.py")
    last_image_check = "openshift_health_check_required_images" if max(minors) >= 10 else "add_var_or_default_img"
    before_an_upgrade = text("playbooks/common/openshift-cluster/upgrades/pre/*.yml")
    compares = "!= openshift_version" in role
    return Build(
        release=(3, max(minors)),
        shown=True,
        adopted="l_ocp" in whole_role,
        has_first_edits="l_ocp_given" in whole_role,
        has_outdated_edits="ocp_installer" in whole_role,
        earlier_upgrades=tuple((3, minor) for minor in sorted(minors)[:-1]),
        origin_tags=origin_tags,
        enterprise_tags=enterprise_tags,
        checks_formats="check_pkg_version_format" in sanity,
        removed_variables=_removed_variables(sanity),
        needs_login="check_for_oreg_password" in sanity,
        demanded_rpms=tuple(_demanded_rpms(text(_CHECKER + "openshift_checks/package_version.py"), max(minors))),
        overlooks_installed_rpms="pkgSack" in package_listing and "rpmdb" not in package_listing,
        has_last_image_check=last_image_check in image_check,
        upgrade_checks_images="docker_image_availability" in before_an_upgrade,
        new_hosts_decide="common/openshift-node/scaleup.yml" in scale_up and "std_include" not in scale_up,
        crio_switch=crio.group() if crio else "",
        strips_wildcard="strip('*')" in role,
        cuts_installed="openshift_current_version | regex_search" in role,
        reads_osm_image="osm_image" in facts + text("playbooks/common/openshift-cluster/initialize_facts.yml"),
        default_tag="v3.5" if "l_image_tag" in role else "latest",
        misreads_origin="[0:2][1:]" in role,
        floats_upgrades="openshift_upgrade_target is not defined" in role,
        compares_containerized=compares and (not check or "not openshift_is_atomic" in check),
        compares_rpm_hosts=compares and bool(check),
        compares_first_master_only="openshift_pkg_version:" in initializer,
        queries_version="openshift_version" in text(_ROLE + "check_available_rpms.yml"),
        excluders_by_release="{{ excluder }}{{" in text("roles/openshift_excluder/tasks/verify_excluder.yml"),
        stated_defaults=tuple(_stated_defaults(text)),
        moves_etcd_to_satellite="len(oreg_parts) >= 2" in text("roles/lib_utils/filter_plugins/oo_filters.py"),
        metrics_are_components="'${component}' | regex_escape, 'metrics-cassandra'" in metrics,
        etcd_version=etcd.group(1) if etcd else Build((3, 10)).etcd_version,
        origin_registry="quay.io" if "quay.io/openshift/origin-" in facts else "docker.io",
        origin_has_own_console="openshift3/registry-console" not in text("roles/cockpit-ui/defaults/main.yml"),
    )


def _tag_patterns(source: str) -> List[str]:
    """Origin's pattern for a tag, then the enterprise one. Up to 3.7 the role has them, and later the sanity checks."""
    found = re.findall(r"(?:openshift_image_tag ?\| ?match\(|_TAG_REGEX = \{'re': )'(.*)'", source)
    patterns = [pattern.replace("\\\\", "\\") for pattern in found]
    return [*patterns, _ANY_TAG, _ANY_TAG][:2]


def _removed_variables(sanity_checks: str) -> Tuple[Tuple[str, str], ...]:
    """Each variable that the tree refuses, with what replaces it."""
    table = re.search(r"^REMOVED_VARIABLES = \((.*?)^\)", sanity_checks, re.MULTILINE | re.DOTALL)
    return tuple(re.findall(r"^ *\('(\w+)', '(.*)'\)", table.group(1), re.MULTILINE)) if table else ()


def _demanded_rpms(package_version: str, own_minor: int) -> Iterator[DemandedRpm]:
    """A release that is past the end of a table gets its last row."""
    for name, table_name in ((OPENVSWITCH, "ovs"), (DOCKER, "docker")):
        table = re.search(rf"openshift_to_{table_name}_version = \{{(.*?)\}}", package_version, re.DOTALL)
        rows = {int(minor): releases for minor, releases in _DEMAND.findall(table.group(1) if table else "")}
        minors = [minor for minor in rows if minor <= own_minor]
        releases = tuple(re.findall(r"\d+\.\d+", rows[max(minors)])) if minors else ()
        if releases:
            yield name, releases


def _stated_defaults(text: Callable[[str], str]) -> Iterator[StatedDefault]:
    """`text` gives the content of the files that a glob matches."""
    for enterprise, file in ((False, "default_images.yml"), (True, "openshift-enterprise.yml")):
        for variable, plain, fallback in _DEFAULT_UP_TO_3_9.findall(text("roles/*/vars/" + file)):
            yield StatedDefault(enterprise, variable, plain or fallback)
    for role, name in _ORIGINS_OWN_IMAGES.items():
        stated = re.search(rf"^ +origin: '(.*{name}:.*)'", text(f"roles/{role}/defaults/main.yml"), re.MULTILINE)
        if stated:
            yield StatedDefault(False, role + "_image", stated.group(1))


def _listed(folder: str) -> List[str]:
    return os.listdir(folder) if os.path.isdir(folder) else []


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError as error:
        raise OcpError(f"Cannot read {path} ({error.strerror}). Check openshift_ansible_dir.") from None
