---
minor_changes:
  - >-
    The filters read three more sources: the table of ``docker images``, which used to offer nothing, skopeo's JSON,
    and the registered result of a loop.
