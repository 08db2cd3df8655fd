bugfixes:
  - >-
    The ``acks`` check names the acknowledgment for 4.9 on an early 4.8 cluster, which has no ``admin-acks`` yet.
