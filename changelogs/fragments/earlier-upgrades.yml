---
bugfixes:
  - >-
    preflight.yml - accepts a tree for the earlier upgrades that it ships, such as the upgrade
    to 3.6 in a 3.7 tree.
