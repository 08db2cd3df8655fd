---
bugfixes:
  - >-
    ``ansible-doc -t lookup`` shows the lookups on Ansible 2.4 to 2.6, where it used to crash.
