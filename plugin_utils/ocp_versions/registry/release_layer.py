"""The list of components in the top layer of an OpenShift 4 release image. It is read in memory."""

import posixpath
from typing import Any, Dict, List, Optional

from ..archives import DamagedLayer, OtherCompression, OversizedArchive, entries_in, open_layer
from ..errors import OcpError
from ..net.deadline import Deadline
from ..net.errors import RemoteError, TimedOut
from ..net.wire import MIB, load_json
from .references import parse_image

MAX_LAYER = 16 * MIB
MAX_UNPACKED = 64 * MIB
MAX_LIST = 4 * MIB

_LIST = "release-manifests/image-references"


def no_release(why: str) -> RemoteError:
    return RemoteError(f"it is not an OpenShift 4 release image: {why}. Name one such as ocp-release:4.18.50-x86_64.")


def components_in(layer: bytes, deadline: Deadline) -> List[Dict[str, str]]:
    try:
        content = _read_list(layer, deadline)
    except DamagedLayer:
        raise RemoteError("its top layer is damaged, or is neither tar nor gzip. Mirror the image again.") from None
    except OversizedArchive:
        raise no_release(f"its top layer is too large unpacked; the limit is {MAX_UNPACKED // MIB} MiB") from None
    except OtherCompression as compression:
        raise RemoteError(
            f"its top layer is compressed with {compression}, and only gzip can be read here. Red Hat's releases "
            "use gzip, so mirror the image with its digest preserved, or list it with `oc adm release info`."
        ) from None
    try:
        components = [_component(tag) for tag in load_json(content)["spec"]["tags"]]
    except (LookupError, TypeError, OcpError):
        components = []
    if not components:
        raise no_release(f"its {_LIST} is not a list of images by digest")
    return components


def _read_list(layer: bytes, deadline: Deadline) -> bytes:
    content: Optional[bytes] = None
    with open_layer(iter([layer])) as archive:
        for entry in entries_in(archive, max_bytes=MAX_UNPACKED, max_files=MAX_UNPACKED):
            if not deadline.left:
                raise TimedOut(f"reading its top layer timed out after {deadline.seconds:g} s. Raise `timeout`.")
            if content is None and entry.isfile() and posixpath.normpath(entry.name).lstrip("/") == _LIST:
                if entry.size > MAX_LIST:
                    raise no_release(f"its {_LIST} is too large; the limit is {MAX_LIST // MIB} MiB")
                content = archive.extractfile(entry).read()
    if content is None:
        raise no_release(f"its top layer has no {_LIST}")
    return content


def _component(tag: Any) -> Dict[str, str]:
    name, image = tag["name"], tag["from"]["name"]
    if not isinstance(name, str) or not parse_image(image).digest or not image.isprintable():
        raise TypeError
    return {"name": name, "image": image}
