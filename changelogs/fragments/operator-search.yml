bugfixes:
  - >-
    ocp_upgrade_plan, preflight4.yml - an operator with many channels no longer takes minutes to plan. The time follows
    the size of its package, and the steps are the same.
