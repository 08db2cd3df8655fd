minor_changes:
  - >-
    preflight4.yml - a runbook is the plan's steps, with ``oc wait`` in place of checks by eye, and is about half as
    long. Its preflight's variables are in ``HOST.preflight-vars.yml`` beside it, so keep that file with an approved
    copy. It says how many nodes reboot and where to look when a hop stalls, checks the cluster before pools are
    unpaused, and ends with a check that fails while nodes are pending.
