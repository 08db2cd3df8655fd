bugfixes:
  - >-
    preflight4.yml - a runbook's ``--limit`` selects its own host even if the name has characters of a pattern, as
    ``default/api-east:6443/kube:admin`` has.
