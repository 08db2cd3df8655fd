"""The tags in the table of `docker images`, and in the JSON of skopeo or of a registry."""

import json
import re
from typing import List, Mapping, Optional

_TAG_KEYS = ("Tags", "RepoTags", "tags")  # of `skopeo list-tags`, of `skopeo inspect`, and of the registry's own API
_ROW = r"""(?xm)
    ^(\S+?)                                     # REPOSITORY
    (?::|[ \t]+)(\w[\w.-]*)                     # TAG, which some versions of Docker join to it
    (?:[ \t]+(?:sha256:[0-9a-f]{64}|<none>))?   # DIGEST
    [ \t]+(?:sha256:)?[0-9a-f]{12,64}\b         # IMAGE ID
"""
# A host holds other images too, such as etcd 3.2.15. Satellite joins the parts of a name with _ and -.
_OWN_IMAGE = r"(?:.*[/_-])?(?:ose|origin)"
_PART_IMAGE = r"(?:.*[/_-])?(?:(?:ose|origin)-[a-z-]+|openshift3?[/_](?:node|openvswitch))"


def tags_in_document(document: object) -> Optional[List[str]]:
    """None unless it lists a repository's tags."""
    if not isinstance(document, Mapping):
        return None
    found = next((document[key] for key in _TAG_KEYS if isinstance(document.get(key), list)), None)
    return None if found is None else list(map(str, found))


def tags_in_text(text: str) -> Optional[List[str]]:
    """None unless it is such a listing. Of a host's images, the parts count only where OpenShift's own is absent."""
    if text.lstrip().startswith("{"):
        try:
            return tags_in_document(json.loads(text))
        except (ValueError, RecursionError):
            return None
    rows = re.findall(_ROW, text) if " " in text else []
    own = [tag for name, tag in rows if re.fullmatch(_OWN_IMAGE, name)]
    parts = [tag for name, tag in rows if re.fullmatch(_PART_IMAGE, name)]
    return (own or parts) if rows else None
