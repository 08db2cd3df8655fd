---
breaking_changes:
  - >-
    A glob such as ``-3.9.4*`` is no longer read as the precise 3.9.4. ``ocp_is_precise`` is false for it, and as a
    pin it allows every version that yum would match, such as 3.9.41. So ``ocp_precise_version`` needs a source to
    choose from. To pin one version, leave out the ``*``.
