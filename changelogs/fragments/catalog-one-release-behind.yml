bugfixes:
  - >-
    ocp_upgrade_plan and preflight4.yml - between a hop and the repointing of a CatalogSource, operators are planned
    with the running release's catalog. The old one could lead to the advice to remove an operator.
