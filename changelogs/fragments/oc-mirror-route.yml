bugfixes:
  - >-
    preflight4.yml - a runbook has oc-mirror's route whole, from mirroring to disk to the mirror sets, the signatures
    and the Update Service. It no longer applies a file that only ``oc adm release mirror`` writes, and a second run's
    signatures do not replace the first's.
