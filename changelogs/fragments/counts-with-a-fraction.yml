---
bugfixes:
  - >-
    ocp_upgrade_plan, preflight4.yml - a count that is written ``1.0`` is read as 1, and a PodDisruptionBudget whose
    status has no readable counts is under ``not_checked``. Both passed in silence.
