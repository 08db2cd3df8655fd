---
breaking_changes:
  - >-
    preflight4.yml - every file with objects in the folder or tarball that ``ocp_cluster_file`` names is read, or is
    named in an error. Subfolders, files beside a snapshot or in a tarred must-gather, and all but ``HOST.json`` in
    a folder named ``clusters`` were dropped, and a ``clusterversion.json`` hid a must-gather. Move out archives,
    other JSON and YAML, and whatever belongs to another cluster or time.
  - >-
    preflight4.yml - in any folder, a host reads only its own snapshot. Through a link to ``clusters/`` or a renamed
    copy, it was planned from another host's. A new snapshot records its host. If you renamed a snapshot or its
    host, name the file itself in ``ocp_cluster_file``.
bugfixes:
  - >-
    preflight4.yml - a damaged ``.tar.xz`` or an archive of another kind, such as ``.tar.zst``, gets an error that
    names it and the cause. They gave a traceback or were called damaged YAML. A tarball's checksum is verified.
