---
bugfixes:
  - >-
    ocp_registry lookup, preflight.yml - hosts share an answer when their lists of insecure
    registries differ only in entries that do not bear on the registry that is asked.
