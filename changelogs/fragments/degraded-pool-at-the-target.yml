---
bugfixes:
  - >-
    ocp_upgrade_plan, preflight4.yml - a degraded machine config pool gets a warning when no hop is left and its
    nodes are up to date.
