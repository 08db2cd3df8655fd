---
bugfixes:
  - >-
    adopt.yml - removes the temporary file that a killed run left in the role.
