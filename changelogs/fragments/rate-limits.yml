---
bugfixes:
  - >-
    ocp_registry lookup - slows down for a registry that answers 429, as Quay does to many images or tag lists at
    once, and goes on until ``timeout``.
