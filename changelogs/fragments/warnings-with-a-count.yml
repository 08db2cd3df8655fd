minor_changes:
  - >-
    preflight4.yml - the console, the text report and the runbook give many like warnings once, with a count. The
    plan's ``findings`` still has each.
