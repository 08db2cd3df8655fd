minor_changes:
  - >-
    preflight4.yml - one task plans all clusters, so a fleet takes a fraction of the CPU time. The playbook now has
    three plays, and leaves no fact ``ocp_outcome``.
bugfixes:
  - >-
    preflight4.yml - an unexpected fault while one cluster is planned is that cluster's ``error``, and the others
    are still planned.
