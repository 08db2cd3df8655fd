---
bugfixes:
  - >-
    preflight.yml - without root, yum's ``repoquery`` used a cache in ``/var/tmp``, missed newly
    published RPMs and left the cache behind. It now gets an empty one that is removed.
