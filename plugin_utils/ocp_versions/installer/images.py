"""The images that one hop makes a host or its cluster pull, from the table in images.ini and the inventory."""

import os
import re
from configparser import RawConfigParser
from functools import lru_cache
from typing import Dict, List, NamedTuple, Optional, Set, Tuple

from ..caller import Variables
from ..errors import OcpError
from ..registry.references import Image, fill_template, parse_image
from ..rules.arguments import flag
from ..rules.releases import Numbers, dotted
from .builds import NEWEST
from .run import INSTALL, SCALE_UP, Host, Run
from .variables import first_set

_Entry = Dict[str, str]


class Tags(NamedTuple):
    given: str  # openshift_image_tag
    binary: str  # what the binary makes of ${version}: its own version


class Pull(NamedTuple):
    image: Image
    is_a_guess: bool = False  # its name or tag varies with the installer's build, which was only assumed


def version_image(run: Run, host: Host) -> Image:
    """The image whose tag says which version a host runs."""
    names = ["ocp_image"]
    if run.is_late:
        names.append("osn_image")
    elif run.build.reads_osm_image or run.kind != INSTALL:
        names.append("osm_image")
    # No release takes it from oreg_url before 3.10, but with no deployment type nothing else says which image it is.
    if run.is_late or host.enterprise is None:
        names.append("oreg_url")
    name, value = first_set(host.variable, *names)
    if value is None and host.enterprise is None:
        raise OcpError("Nothing says which image this host runs. Set openshift_deployment_type, or ocp_image.")
    template = _default_format(run, bool(host.enterprise)) if value is None else value
    try:
        return parse_image(fill_template(template, "latest", "node" if run.is_late else None))
    except OcpError as error:
        raise OcpError(f"{name}: {error}") from None


def host_pulls(run: Run, host: Host, tags: Tags) -> List[Pull]:
    """What runs on the host itself. While masters pass through 3.8, only their control plane moves."""
    is_boxed = not host.runs_rpms(run)
    pullers = {
        "node": not run.is_passing_through,
        "containerized node": is_boxed and not run.is_passing_through,
        "containerized master": is_boxed and host.master,
        "containerized etcd": is_boxed and host.etcd and not run.is_passing_through,
        "master": host.master,
        "etcd master": host.master and host.etcd,
    }
    return _pulls(run, host, tags, {name for name, is_one in pullers.items() if is_one})


def cluster_pulls(run: Run, first_master: Host, tags: Tags) -> List[Pull]:
    """The pods that the cluster places where it likes. The first master's variables say which."""
    pullers = {"any run"} if run.kind == SCALE_UP else {"any run", "cluster", run.kind}
    return [] if run.is_passing_through else _pulls(run, first_master, tags, pullers)


def _pulls(run: Run, host: Host, tags: Tags, pullers: Set[str]) -> List[Pull]:
    if host.enterprise is None:
        return []
    latest = "openshift_image_config_latest"
    if run.build.release >= (3, 7) and flag(latest, host.variable(latest), False):
        tags = tags._replace(binary="latest")
    entries = (entry for entry in _entries(run.build.release, host.enterprise) if entry["pulled_by"] in pullers)
    return [_pull(entry, run, host, tags) for entry in entries if _is_on(entry, run, host.variable)]


def _is_on(entry: _Entry, run: Run, variable: Variables) -> bool:
    def switches(key: str, default: bool) -> List[bool]:
        return [flag(*first_set(variable, *names.split("|")), default) for names in entry.get(key, "").split()]

    *negation, trait = entry.get("build", "").split() or [""]
    return (
        all(switches("if_on", False))
        and all(switches("unless_off", True))
        and not any(switches("unless_on", False))
        and all(variable(name) is not None for name in entry.get("if_set", "").split())
        and all(variable(name) is None for name in entry.get("unless_set", "").split())
        and (not trait or getattr(run.build, trait) != bool(negation))
    )


def _pull(entry: _Entry, run: Run, host: Host, tags: Tags) -> Pull:
    sources = ["the installer's default"]

    def override(key: str, *more: str) -> Optional[str]:
        names = [*filter(None, entry.get(key, "").split("|")), *more]
        name, value = first_set(host.variable, *names) if names else ("", None)
        sources.extend([] if value is None else [name])
        return None if value is None else str(value).strip()

    tag = override("version") or entry["tag"].format(T=tags.given, B=tags.binary, E=run.build.etcd_version)
    whole, repository = override("whole"), override("repository")
    kind, _, name = entry["image"].rpartition(" ")
    varies = "{E}" in entry["tag"] or "build" in entry
    if whole:
        reference, varies = whole.replace("${version}", tag), False
    elif repository:
        reference = _tagged(repository, tag)
    elif kind:
        own_format = override("format", "oreg_url")
        varies = own_format is None and not host.enterprise
        reference = _from_format(own_format or _default_format(run, bool(host.enterprise)), kind, name, tag)
        reference = _tagged(reference, tag) if "keeps_tag" in entry else reference
    else:
        prefix, _, basename = name.rpartition("|")
        reference = f"{override('prefix') or prefix}{override('basename') or basename}:{tag}"
        reference = _moved(reference, override("", "oreg_url")) if "moves" in entry else reference
    try:
        return Pull(parse_image(reference), varies and run.build.release == NEWEST and not run.build.shown)
    except OcpError as error:
        raise OcpError(f"{sources[-1]}: {error}") from None


def _default_format(run: Run, is_enterprise: bool) -> str:
    name = ("openshift3/ose" if is_enterprise else "openshift/origin") + "-${component}:${version}"
    if not run.is_late:
        return name
    red_hat = "registry.redhat.io" if run.build.release == NEWEST else "registry.access.redhat.com"
    return f"{red_hat if is_enterprise else run.build.origin_registry}/{name}"


def _from_format(template: str, kind: str, name: str, tag: str) -> str:
    if kind == "beside":
        template = re.sub(r"(?:ose|origin)-(?=\$\{component\})", "", template)
    return template.replace("${component}", name).replace("${version}", tag)


def _tagged(reference: str, tag: str) -> str:
    return re.sub(r":[^:/]*$", "", reference) + ":" + tag


def _moved(reference: str, oreg_url: Optional[str]) -> str:
    """All of oreg_url before its last two parts replaces the host, provided that it has a dot."""
    host = (oreg_url or "").rsplit("/", 2)[0]
    return host + "/" + reference.partition("/")[2] if "." in host else reference


@lru_cache(maxsize=None)
def _entries(release: Numbers, is_enterprise: bool) -> Tuple[_Entry, ...]:
    """The table as it stands for one release and deployment type, with `image` and `tag` always there."""
    kind = "enterprise" if is_enterprise else "origin"
    entries = []
    for section in _table().values():
        first, _, last = section.get("releases", "").partition("-")
        own = {key: _for_release(value, release) for key, value in section.items()}
        own["image"] = own.get(kind, own.get("image", ""))
        own["tag"] = own.get(kind + "_tag", own.get("tag", "{T}"))
        is_in_release = _numbers(first, release) <= release <= _numbers(last, release)
        if is_in_release and all(map(own.get, ("image", "tag", "pulled_by"))):
            entries += [_spelled_out(own, word) for word in own.get("each", "-").split()]
    return tuple(entries)


def _spelled_out(entry: _Entry, word: str) -> _Entry:
    return {key: text.replace("{each}", word).replace("{each_}", word.replace("-", "_")) for key, text in entry.items()}


@lru_cache(maxsize=None)
def _table() -> RawConfigParser:
    table = RawConfigParser()
    with open(os.path.join(os.path.dirname(__file__), "images.ini"), encoding="utf-8") as file:
        table.read_file(file)
    return table


def _for_release(value: str, release: Numbers) -> str:
    return dict(re.findall(r"(\S+?)=(\S+)", value)).get(dotted(release), "") if "=" in value else value


def _numbers(text: str, default: Numbers) -> Numbers:
    return tuple(map(int, text.split("."))) if text else default
