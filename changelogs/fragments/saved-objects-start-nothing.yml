---
breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - a plan from ``ocp_cluster_file`` or from a snapshot never has ``can_start``,
    and a warning says so. Its verdict is unchanged. With ``ocp_cluster_file`` left in the inventory, a gate could
    update a live cluster from objects that were months old. Run a gate with ``-e ocp_cluster_file=``. If its
    condition is ``ocp_plan.verdict == 'ready'``, make it ``ocp_plan.can_start and ocp_plan.ok``.
