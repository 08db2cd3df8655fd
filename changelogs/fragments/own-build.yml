bugfixes:
  - >-
    ``ocp_updates`` gives the hops of a cluster that runs a build of its own, if ``arch`` is given or with
    ``waive='path:image'``.
