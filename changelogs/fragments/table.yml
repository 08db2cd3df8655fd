---
minor_changes:
  - >-
    preflight.yml - the table shows what each host runs now, and its image tag where that
    differs. ``ocp_report_text`` writes it as text that names every host. The final failure is
    reported against a blocked host.
