---
minor_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - the waiver ``CHECK:not-checked`` accepts what that check could not see, and
    moves it to ``skipped``. It waives no finding.
breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - ``health: *`` waives only ``health``. It waived every check. An entry with
    nothing after its colon, a glob that matches no check, and a lone ``*`` beside other entries are refused.
