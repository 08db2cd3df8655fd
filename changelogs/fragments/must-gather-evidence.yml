bugfixes:
  - >-
    A must-gather from which ``gather_olm`` wrote nothing, or that lacks a Subscription's CSV, no longer counts as
    having every operator.
  - >-
    A must-gather of a cluster with no ClusterExtensions can be complete, and its MachineHealthChecks count as read.
