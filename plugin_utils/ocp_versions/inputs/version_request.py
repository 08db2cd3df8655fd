"""The arguments of ocp_precise_version, read as a VersionRequest."""

from typing import Dict

from ..arguments import items, optional_flag
from ..errors import OcpError, quote
from ..versions.constraints import VersionRequest
from ..versions.releases import Numbers
from ..versions.version import Version
from .lookup_results import version_in
from .version_input import read_optional, read_target


def read_request(
    request: object,
    *,
    image_tag: object = None,
    pkg_version: object = None,
    installed: object = None,
    containerized: object = None,
    target: object = None,
    hop_versions: object = None,
) -> VersionRequest:
    package = read_optional("pkg_version", pkg_version, rpm=True)
    version, end = read_optional("request", request, wide=True), read_target(target)
    if version and end and version.numbers == end.numbers[:1]:
        version = end  # a channel such as OKD's stable-4 names only the major version, and the target says the rest
    return VersionRequest(
        version=version,
        image_tag=read_optional("image_tag", image_tag),
        pkg_version=package and package.as_rpm(),
        installed=read_optional("installed", installed),
        containerized=optional_flag("containerized", containerized),
        target=end,
        hop_versions=read_hop_versions(hop_versions, "hop_versions"),
    )


def read_hop_versions(value: object, name: str) -> Dict[Numbers, Version]:
    pins: Dict[Numbers, Version] = {}
    # `lookup` gives a path of one hop as that hop, and not as a list.
    for entry in [value] if version_in(value) else items(name, value):
        pin = read_optional(name, entry)
        if pin is None or not pin.precise:
            raise OcpError(f"{name}: {quote(entry)} is floating. Give a precise version, such as 'v3.8.37'.")
        if pins.setdefault(pin.release, pin) != pin:
            raise OcpError(f"{name} has both {pins[pin.release]} and {pin}. Keep one for each release.")
    return pins
