minor_changes:
  - >-
    preflight4.yml - every host whose verdict is in ``ocp_fail_on`` fails with its own cause, so the play recap and
    the junit callback show them all.
  - >-
    preflight4.yml - the stat ``ocp_preflight`` has ``clusters``, with each host's ``verdict``, ``can_start`` and
    ``next_version``.
