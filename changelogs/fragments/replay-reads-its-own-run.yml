breaking_changes:
  - >-
    preflight4.yml - a replay from a folder of ``ocp_save`` uses only the graphs and catalogs that its snapshot's
    run read. It could say ``ready`` from a file that an earlier run or another host had left. To plan from a new
    snapshot with other graphs or catalogs, keep those in another folder. Older snapshots are read as before.
