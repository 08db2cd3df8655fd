---
major_changes:
  - >-
    preflight4.yml - new. It says what will stop each hop of an OpenShift 4 upgrade, for one cluster or a fleet.
  - >-
    ocp_upgrade_plan lookup - new. It gives that plan for the objects of one cluster.
