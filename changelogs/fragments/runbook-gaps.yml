---
bugfixes:
  - >-
    preflight4.yml - a runbook's preflight commands accept only the gaps that the runbook lists. If the plan had any
    gap, as one from a must-gather does, they accepted all. Write such runbooks anew.
