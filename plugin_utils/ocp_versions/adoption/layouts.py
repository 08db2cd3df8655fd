"""The shapes that the role has had from 3.5 to 3.9, and the edits for each."""

import re
from typing import Any, List, Mapping

from . import snippets
from .editing import Edit, Insert, Replace

DEFAULTS = "defaults/main.yml"
META = "meta/main.yml"
MAIN = "tasks/main.yml"
SET_CONTAINERIZED = "tasks/set_version_containerized.yml"
SET_RPM = "tasks/set_version_rpm.yml"
FIRST = "tasks/first_master.yml"
FIRST_CONTAINERIZED = "tasks/first_master_containerized_version.yml"
FIRST_RPM = "tasks/first_master_rpm_version.yml"
QUERY = "tasks/check_available_rpms.yml"
CHECK = "tasks/masters_and_nodes.yml"
FILES = (DEFAULTS, META, MAIN, SET_CONTAINERIZED, SET_RPM, FIRST, FIRST_CONTAINERIZED, FIRST_RPM, QUERY, CHECK)

_UNDEFINED = "openshift_version is not defined"
_UNSETTLED = "not l_ocp_settled"
_OLDEST_RPM = "rpm_results.results.versions.available_versions.0"
_MISMATCH = "Fail if rpm version and docker image version are different"


# Upstream turned these facts into variables one by one, between 3.7 and 3.9.
SPELLINGS = {
    "<image>": ("openshift.common.cli_image", "openshift_cli_image"),
    "<service>": ("openshift.common.service_type", "openshift_service_type"),
    "<containerized>": ("is_containerized", "openshift_is_containerized"),
    "<atomic>": ("openshift.common.is_atomic | default(false)", "openshift_is_atomic"),
}


def shared_edits(main: str, containerized: str) -> List[Edit]:
    """The edits that every layout needs, in the two files that each names differently."""
    by_tag = "Set containerized version to configure if openshift_image_tag specified"
    latest = "Lookup latest containerized version"
    precise = "Set precise containerized version"
    return [
        Insert(DEFAULTS, "The role's defaults", "", snippets.DEFAULTS),
        Insert(main, "Let a pin settle the version", "Use openshift.common.version fact", snippets.LET_A_PIN_SETTLE),
        Replace(
            main,
            "The fallback for openshift_image_tag",
            "openshift_image_tag: …v{{ openshift_version }}…",
            'openshift_image_tag: "{{ l_ocp_image_tag }}"',
        ),
        Replace(
            containerized,
            by_tag,
            _UNDEFINED,
            _UNSETTLED + " and not l_ocp_migrating and not l_double_upgrade_cp_reset_version | default(false)",
            after=by_tag,
        ),
        Insert(containerized, "Ask the registry", latest, snippets.ASK_THE_REGISTRY),
        Replace(
            containerized,
            "The tasks that read `docker run` of the latest image",
            _UNDEFINED,
            _UNDEFINED + " and cli_image_version is not skipped",
            after='openshift_version: "{{ …cli_image_version.stdout_lines',
        ),
        Replace(
            containerized,
            "The tasks that read `docker run`",
            'openshift_version: "{{ cli_image_version.stdout_lines…',
            'openshift_version: "{{ cli_image_version | ocp_version }}"',
        ),
        Replace(
            containerized,
            precise,
            "{{ <image> }}:v{{ openshift_version }}",
            "{{ <image> }}:{{ openshift_version | ocp_image_tag }}",
        ),
        Replace(
            containerized,
            precise + ", and the task after it",
            "openshift_version.split('.') | length == 2",
            "not openshift_version | ocp_is_precise",
        ),
        Insert(containerized, "Refuse a floating version", "oo_chomp_commit_offset", snippets.HOLD_TO_THE_REQUEST),
    ]


def _list_duplicates(file: str) -> Edit:
    return Replace(
        file, "The repoquery task", "ignore_excluders: true", "ignore_excluders: true\nshow_duplicates: true"
    )


def _add_remedy(file: str) -> Edit:
    return Replace(
        file, _MISMATCH, '{{ openshift_version }}"', '{{ openshift_version }}. {{ l_ocp_rpm_remedy }}"', after=_MISMATCH
    )


_COMPARE_RELEASE = Replace(
    MAIN,
    "The check of openshift_release",
    "openshift_version.startswith(openshift_release) | bool",
    "openshift_version | ocp_rpm_image_compatible(openshift_release)",
)

_GATHER = "Gather common package version"
EDITS_3_5: List[Edit] = [
    Replace(META, "The role's dependencies", "dependencies:", "dependencies:\n- role: lib_utils"),
    Replace(SET_RPM, _GATHER, _UNDEFINED, _UNSETTLED, after=_GATHER),
    Replace(
        SET_RPM,
        _GATHER,
        "command: >\n{{ repoquery_cmd }}…\nregister: common_version\nfailed_when: false",
        snippets.QUERY + "\nregister: rpm_results",
    ),
    Replace(SET_RPM, "The task that takes the RPM's version", _UNDEFINED, _UNSETTLED, after="common_version.stdout"),
    Replace(
        SET_RPM,
        "The task that takes the RPM's version",
        'openshift_version: "{{ common_version.stdout…',
        snippets.CHOOSE_THE_RPM,
    ),
    Insert(MAIN, "Check the RPMs", "# At this point we know", snippets.CHECK_THE_RPM),
    _COMPARE_RELEASE,
]

EDITS_3_6: List[Edit] = [
    _list_duplicates(SET_RPM),
    Replace(SET_RPM, "The block that takes the RPM's version", _UNDEFINED, _UNSETTLED, after=_OLDEST_RPM),
    Replace(
        SET_RPM,
        "The block that takes the RPM's version",
        'openshift_version: "{{ rpm_results…',
        snippets.CHOOSE_THE_RPM,
    ),
    Replace(
        MAIN,
        "Install the base package for versioning",
        "openshift_pkg_version | default('') | oo_image_tag_to_rpm_version",
        "openshift_pkg_version | default(openshift_image_tag if openshift_image_tag | default('') | "
        "ocp_is_precise else '')"
        " | oo_image_tag_to_rpm_version",
        optional=True,
    ),
    _list_duplicates(MAIN),
    Replace(MAIN, "The task that sets openshift_rpm_version", "{{ " + _OLDEST_RPM + "… }}", "{{ l_ocp_rpms }}"),
    _add_remedy(MAIN),
    Replace(
        MAIN,
        _MISMATCH,
        "# Both versions…\nwhen:\n- openshift_rpm_version != openshift_version\n#…\n"
        "- openshift_pkg_version is not defined\n- openshift_image_tag is not defined",
        "when: " + snippets.RPM_DIFFERS,
    ),
    Replace(
        MAIN,
        "The block around that check",
        "- <containerized> | bool\n- not …is_atomic | bool",
        "- l_ocp_rpm_check | bool",
    ),
    _COMPARE_RELEASE,
]

_EDITS_SPLIT: List[Edit] = [
    Replace(
        FIRST_CONTAINERIZED,
        "The tasks that CRI-O skips",
        "not openshift_use_crio_only",
        "not openshift_use_crio_only | bool",
    ),
    Replace(QUERY, "The repoquery task", 'name: "{{ openshift_service_type…', 'name: "{{ <service> }}"'),
    _list_duplicates(QUERY),
    Replace(FIRST_RPM, "The task that takes the RPM's version", _UNDEFINED, _UNSETTLED, after=_OLDEST_RPM),
    Replace(
        FIRST_RPM,
        "The task that takes the RPM's version",
        'openshift_version: "{{ rpm_results…',
        snippets.CHOOSE_THE_RPM,
    ),
    Insert(FIRST, "Check the first master", "", snippets.CHECK_THE_FIRST_MASTER),
    Replace(CHECK, _MISMATCH, "{{ " + _OLDEST_RPM + " }}", "{{ l_ocp_rpms }}"),
    _add_remedy(CHECK),
    Replace(
        CHECK,
        "The block around that check",
        "not openshift_is_… | bool",
        "l_ocp_rpm_check | bool",
        after="# block when",
    ),
    Replace(
        CHECK,
        "The check of openshift_release",
        "l_rpm_version.startswith(openshift_release) | bool",
        "rpm_results | ocp_rpm_image_compatible(openshift_release)",
    ),
]

EDITS_3_9: List[Edit] = [
    *_EDITS_SPLIT,
    Replace(
        CHECK, _MISMATCH, f"# Both versions…\nwhen: {_OLDEST_RPM} != openshift_version", "when: " + snippets.RPM_DIFFERS
    ),
]

# Here openshift_version_reinit asks for a fresh start, in which the first pass's facts must not count.
_AFRESH = "'' if openshift_version_reinit | default(false) else "
EDITS_3_8: List[Edit] = [
    *_EDITS_SPLIT,
    Replace(
        CHECK,
        _MISMATCH,
        "# Both versions…\nwhen:\n- openshift_version not in …\n- openshift_version_reinit…",
        "when: " + snippets.RPM_DIFFERS,
    ),
    Replace(
        FIRST_RPM, "The task that sets openshift_pkg_version", "-{{ " + _OLDEST_RPM + " }}", "-{{ openshift_version }}"
    ),
    Replace(
        FIRST,
        "The new task that notes the version",
        'l_ocp_given: "{{…',
        f"l_ocp_given: \"{{{{ {_AFRESH}openshift_version | default('') }}}}\"",
    ),
    *(
        Replace(DEFAULTS, "The new defaults", f'{pin}: "{{{{ openshift_{pin}', f'{pin}: "{{{{ {_AFRESH}openshift_{pin}')
        for pin in ("image_tag", "pkg_version")
    ),
]


def is_3_10_or_later(files: Mapping[str, str]) -> bool:
    return FIRST in files and FIRST_CONTAINERIZED not in files and FIRST_RPM not in files


def edits_for(files: Mapping[str, str]) -> List[Edit]:
    """The edits for the one layout that these files could be, in their spellings. If all apply, they are it."""
    if FIRST in files:
        own = EDITS_3_8 if "openshift_version_reinit" in files.get(FIRST_RPM, "") else EDITS_3_9
        edits = shared_edits(FIRST, FIRST_CONTAINERIZED) + own
    else:
        edits = shared_edits(MAIN, SET_CONTAINERIZED) + (
            EDITS_3_5 if "common_version" in files.get(SET_RPM, "") else EDITS_3_6
        )
    everything = "".join(files.values())
    names = {placeholder: new if new in everything else old for placeholder, (old, new) in SPELLINGS.items()}
    return [type(edit)(*(_filled(field, names) for field in edit)) for edit in edits]


def _filled(field: object, names: Mapping[str, str]) -> Any:
    return re.sub("|".join(names), lambda match: names[match.group()], field) if isinstance(field, str) else field
