---
breaking_changes:
  - >-
    preflight4.yml - since 1.3.0, an inventory with no hosts fails the run. The cluster that ``oc`` was logged in to
    used to be checked. To check that cluster, leave out ``-i`` or set ``ocp_hosts=localhost``.
  - >-
    preflight4.yml - since 1.3.0, the ``.gz`` files in a cluster's folder are read. Move out compressed copies of
    earlier dumps, and any other ``.gz`` file that does not hold that cluster's current objects.
