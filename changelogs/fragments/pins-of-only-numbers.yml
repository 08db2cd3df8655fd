---
bugfixes:
  - >-
    ``ocp_precise_version`` accepts the pin ``4.18.50`` where the images are tagged ``4.18.50-x86_64``, as oc-mirror
    tags them.
  - >-
    A hop that is pinned to ``v3.8.36`` is no longer given the pre-release ``v3.8.36-alpha.1``.
