minor_changes:
  - >-
    A Control Plane Only plan warns of OpenShift Virtualization's ``workloadUpdateMethods``, and its runbook empties
    and restores them.
