---
breaking_changes:
  - >-
    preflight.yml, preflight4.yml - ``false`` turns off ``ocp_report``, ``ocp_report_text``, ``ocp_runbook``,
    ``ocp_save`` and ``ocp_cluster_file``, and ``true`` is refused. Either was taken for the name of a file or
    folder.
