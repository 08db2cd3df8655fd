minor_changes:
  - >-
    ansible-doc gives every option's type, choices and version, and its examples use the collection's full names.
    Execution environments are told which libraries to install.
