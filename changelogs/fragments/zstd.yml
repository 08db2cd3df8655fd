---
bugfixes:
  - >-
    ocp_registry lookup - says that a release's layer is compressed with zstd, and no longer calls it damaged.
