"""Telling an installed operator's ClusterServiceVersion from the copies that OLM makes in other namespaces."""

from typing import List

from .fields import Object, mapping_at, text_at


def is_a_copy(csv: Object) -> bool:
    """Whether OLM has copied a CSV here, by the three signs that its own IsCopied goes by."""
    metadata = mapping_at(csv, "metadata")
    home = mapping_at(metadata, "annotations").get("olm.operatorNamespace", metadata.get("namespace"))
    is_marked = "olm.copiedFrom" in mapping_at(metadata, "labels") or text_at(csv, "status", "reason") == "Copied"
    return is_marked or home != metadata.get("namespace")


def missing_originals(csvs: List[Object]) -> List[str]:
    """The names of the CSVs that are here only as copies. Any original serves, since one name is one bundle."""
    copies = {text_at(csv, "metadata", "name") for csv in csvs if is_a_copy(csv)}
    originals = {text_at(csv, "metadata", "name") for csv in csvs if not is_a_copy(csv)}
    return sorted(copies - originals)
