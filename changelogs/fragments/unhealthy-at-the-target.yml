---
breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - a cluster with no hop left is ``blocked`` if ``health`` finds a fault, or if
    a PodDisruptionBudget would stall the drain of nodes that are pending. It was ``up_to_date`` or
    ``nodes_pending``. Resolve the finding, or waive it.
