---
minor_changes:
  - >-
    ``ocp_precise_version`` takes ``default``, which it gives in place of an error. That suits a task that must not
    fail.
