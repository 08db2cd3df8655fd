---
breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - objects that nobody requested are under ``not_checked``, and no longer under
    ``skipped``, so such a plan is ``incomplete``. A cluster with a degraded operator was ``ready`` if its
    ClusterOperators were left out. This holds for a cluster that is up to date too. If you collect the objects
    yourself, add the kinds that ``not_checked`` names, or save them with ``ocp_save``.
