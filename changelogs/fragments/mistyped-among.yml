---
breaking_changes:
  - >-
    ocp_updates, ocp_upgrade_plan, preflight4.yml - a mistyped version in ``among`` is no longer dropped, which
    changed the approved path. A word that is no precise version is refused. A plan names a version that the graph
    lacks as ``path:unknown-among``, which blocks if the list ends in the target.
