minor_changes:
  - >-
    preflight4.yml - it leaves the fact ``ocp_plan_again``, a file for ``include_tasks`` that reads the cluster
    again and renews ``ocp_plan``. The manual has a playbook that takes a plan's steps with it.
