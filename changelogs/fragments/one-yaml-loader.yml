breaking_changes:
  - >-
    Filters that read a version from the YAML of ``oc`` now need PyYAML, as all other YAML does, and so does writing
    an ImageSetConfiguration. Only the ``python3`` beside a Python 2 Ansible can lack it. Install it there, or give the
    filters the output of ``-o json``.
bugfixes:
  - >-
    A cluster's objects as YAML text - an unquoted ``channel: 4.20`` is no longer read as 4.2.
