bugfixes:
  - >-
    The ``drains`` check blocks for a PodDisruptionBudget that reports ``SyncFailed``. It only warns for a
    CloudNativePG primary, as OpenShift Data Foundation has from 4.19, and waits for a rollout of OpenShift's own.
