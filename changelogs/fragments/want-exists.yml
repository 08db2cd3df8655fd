---
minor_changes:
  - >-
    ``ocp_registry`` takes ``want='exists'``, which gives true or false. ansible-core 2.19 and later refuse a
    ``when:`` that is not a boolean.
