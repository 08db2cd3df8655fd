---
bugfixes:
  - >-
    preflight4.yml - on a local connection, a relative ``KUBECONFIG``, ``ocp_kubeconfig`` or ``ocp_oc`` is found
    from the folder in which Ansible is run. It was looked for only beside the playbook.
