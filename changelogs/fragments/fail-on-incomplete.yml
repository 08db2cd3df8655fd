---
breaking_changes:
  - >-
    preflight4.yml - by default the run fails for a cluster that is not fully checked, and the AWX stat no longer
    lists it under ``ready``. Grant the missing RBAC permissions or add the missing objects. To accept a gap, add
    ``CHECK:not-checked`` to ``ocp_waive``. A hosted cluster always needs ``cluster:not-checked``, and a must-gather
    alone needs at least ``drains:not-checked``.
