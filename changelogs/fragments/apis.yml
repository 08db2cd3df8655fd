bugfixes:
  - >-
    The ``apis`` check no longer warns of an API that an earlier release removed, or that only OpenShift's own service
    accounts use.
