---
bugfixes:
  - >-
    adopted role - keeps the precise version that a cluster runs, and warns of a pin that names another. A tree that
    1.1.0 adopted gets this without new edits.
  - >-
    adopted role - a host that is already installed needs no RPM on offer, so a mirror with only the newest RPMs no
    longer stops maintenance. preflight.yml follows both rules.
  - >-
    adopted role - asks Docker, and not the registry, which version a floating tag on a running cluster is. Run
    ``adopt.yml`` again to get this.
minor_changes:
  - >-
    ocp_hop_requires_rpm_check - takes ``already_installed``.
