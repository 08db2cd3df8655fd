"""The checks. Each is in the file of its name, which ends by declaring it as CHECK."""

from typing import Dict

from . import (
    acks,
    apis,
    catalogs,
    cluster,
    credentials,
    drains,
    features,
    health,
    kubelets,
    mirror,
    operators,
    path,
    signatures,
)
from .runner import Check

CHECKS: Dict[str, Check] = {
    "cluster": cluster.CHECK,
    "path": path.CHECK,
    "health": health.CHECK,
    "drains": drains.CHECK,
    "operators": operators.CHECK,
    "catalogs": catalogs.CHECK,
    "acks": acks.CHECK,
    "kubelets": kubelets.CHECK,
    "features": features.CHECK,
    "credentials": credentials.CHECK,
    "mirror": mirror.CHECK,
    "signatures": signatures.CHECK,
    "apis": apis.CHECK,
}
