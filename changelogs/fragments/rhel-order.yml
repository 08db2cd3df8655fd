bugfixes:
  - >-
    A Control Plane Only runbook updates RHEL nodes as they go NotReady after the unpause, and not after a wait for
    their pool that could never end.
