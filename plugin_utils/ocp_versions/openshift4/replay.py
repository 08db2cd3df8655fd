"""Finding, in a folder of ocp_save, the very graphs and catalogs that the run which saved a snapshot read.

Other hosts and other runs save into the same folder, so a file's name alone does not show that it is one of those.
"""

import hashlib
import os
from functools import partial

from ..arguments import path_text, read_path
from ..caller import Caller
from ..errors import OcpError, quote
from ..kubernetes.objects import Objects
from ..net.errors import Missing
from ..output.files import file_name

CLUSTERS, GRAPHS, CATALOGS = "clusters", "graphs", "catalogs"


def snapshot_name(host: str) -> str:
    return file_name(f"{host}.json")


def path_with_digest(path: str, sha256: str) -> str:
    """Where a file is kept while another has its usual name."""
    return f"{os.path.splitext(path)[0]}.{sha256[:16]}.json"


def digest_of(path: str) -> str:
    """It is empty if there is no such file to read."""
    digest = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            for block in iter(lambda: file.read(1 << 20), b""):
                digest.update(block)
    except OSError:
        return ""
    return digest.hexdigest()


def replayed_file(source: str, folder: str, objects: Objects, caller: Caller) -> str:
    """The path for a graph or an image. It is empty unless the objects are a snapshot from beside this folder."""
    snapshot = next((each for each in objects.snapshots if each.files is not None), None)
    if not (snapshot and folder and os.path.exists(os.path.join(folder, "..", CLUSTERS, snapshot_name(snapshot.host)))):
        return ""
    remedy = "Save the cluster again, or name a folder that is not part of ocp_save."
    saved = next((each for each in snapshot.files or () if each.source == source), None)
    if saved is None:
        raise Missing(f"the run that saved the snapshot did not read it. {remedy}")
    path = read_path(os.path.join(path_text(folder), os.path.basename(saved.path)))
    for place in (path_with_digest(path, saved.sha256), path):
        if caller.once(("digest", place), partial(digest_of, place)) == saved.sha256:
            return place
    raise OcpError(f"{quote(path_text(path))} has been changed or removed since the snapshot was saved. {remedy}")
