---
minor_changes:
  - >-
    ocp_updates lookup - takes ``among``, ``want='details'`` and a folder as ``graph``.
  - >-
    ocp_updates lookup - warns of a cluster whose image is not the graph's, and of a name in ``accept_risks`` that the
    graph lacks.
bugfixes:
  - >-
    ocp_updates lookup - refuses as ``current`` a cluster that is halfway through an update, and an ``oc version``
    that reached no server.
  - >-
    ocp_updates lookup - asks about a ClusterVersion's own architecture, and gives no nightly for OKD's stable
    channels.
  - >-
    ocp_updates lookup - an edge that leads down or to itself, and a version with no image, give no hop.
  - >-
    ocp_updates lookup - filters a file behind a URL by channel, allows spaces in a node's channels, and reads a saved
    graph again after a play has rewritten it.
  - >-
    ocp_updates lookup - its errors name the saved file, and the versions beyond the target that can be reached.
    ``timeout`` bounds the search.
