---
breaking_changes:
  - >-
    preflight4.yml - the run fails if Ansible has cut a value of ``-e`` at a space, or if ``ocp_fail_on`` ends in a
    comma. ``-e "ocp_fail_on=error, blocked"`` arrived as ``error,`` and passed a blocked cluster. Leave out the
    space, or quote the value.
