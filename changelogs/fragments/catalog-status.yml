minor_changes:
  - >-
    ``ocp_catalog`` has ``want='status'``, which tells an operator that is up to date from one that is stranded.
