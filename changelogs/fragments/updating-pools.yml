---
breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - a machine config pool that is still updating, and not paused, blocks the next
    hop as ``health:POOL``. Wait for it, or waive that. In a Control Plane Only update the finding was
    ``kubelets:POOL``.
