---
minor_changes:
  - >-
    preflight.yml - ``ocp_upgrade_part`` plans ``upgrade_control_plane.yml`` or
    ``upgrade_nodes.yml`` alone, and holds the nodes to what the masters run.
