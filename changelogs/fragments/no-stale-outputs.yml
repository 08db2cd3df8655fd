bugfixes:
  - >-
    preflight4.yml - a report or a runbook that cannot be written no longer keeps the others from being written,
    which left an earlier run's verdict in them.
  - >-
    preflight4.yml - a run with ``--limit``, or one that cannot read a cluster, no longer takes that cluster's
    releases out of the ImageSetConfiguration that its runbook links to.
  - >-
    preflight4.yml - a runbook that is replaced by an error is kept as ``HOST.md.previous``.
