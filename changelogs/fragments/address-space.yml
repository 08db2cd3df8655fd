---
bugfixes:
  - >-
    ocp_registry lookup - no longer hangs on many images under a small ``ulimit -v``.
