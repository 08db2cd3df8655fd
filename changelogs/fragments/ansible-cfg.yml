---
bugfixes:
  - >-
    lookups - an ansible.cfg that is not UTF-8, such as one with a Latin-1 comment, is read as Ansible reads it.
