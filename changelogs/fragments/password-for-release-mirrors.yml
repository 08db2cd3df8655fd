---
security_fixes:
  - >-
    ocp_upgrade_plan, preflight4.yml - ``ocp_registry_password`` was sent to any registry that a CatalogSource
    names. Change the password if you have used it with ``ocp_catalogs=true`` on a cluster with catalogs that you do
    not trust.
breaking_changes:
  - >-
    ocp_upgrade_plan, preflight4.yml - the registry username and password go only to the mirror registries of
    release images. For any other registry of a catalog, such as registry.redhat.io, log in with podman or set
    ``ocp_registry_auth_file``.
