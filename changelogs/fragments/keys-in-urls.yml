---
security_fixes:
  - >-
    ocp_upgrade_plan, preflight4.yml - the query of a URL that a cluster quotes, such as the key of an update
    service in ``RetrievedUpdates``, is masked in every message, runbook, report and fact. Only snapshots masked it.
    Replace such a key if you have shared a runbook or the output of ``-vvv``.
