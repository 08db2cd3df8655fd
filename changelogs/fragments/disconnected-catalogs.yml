breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - a minor version update of a disconnected cluster is ``incomplete`` if it
    subscribes from a catalog that is tagged for its release and catalogs were not requested. Its steps repoint those
    catalogs. Set ``ocp_catalogs=true``, or waive ``catalogs:not-checked``.
