minor_changes:
  - >-
    A plan warns of Subscriptions to the default catalog ``redhat-marketplace``, which OpenShift 4.22 drops.
