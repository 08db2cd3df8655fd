---
breaking_changes:
  - >-
    ``ocp_version_satisfies`` refuses a floating version whose builds lie on both sides of a bound, such as ``v3.9``
    against ``<3.9.14``. It used to guess that 3.9 means 3.9.0. Pass a precise version.
