minor_changes:
  - >-
    The manual has a page for AWX and Ansible Automation Platform, with playbooks that are tested under
    ansible-runner.
