bugfixes:
  - >-
    ocp_upgrade_plan and preflight4.yml - with no hop left, a disconnected cluster's operators were planned as if it
    could pull from the internet.
