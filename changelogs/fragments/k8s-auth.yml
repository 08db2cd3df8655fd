---
breaking_changes:
  - >-
    preflight4.yml - a host with a local connection and neither ``ocp_kubeconfig`` nor ``ocp_context`` reads the
    cluster that the ``K8S_AUTH_*`` environment variables name, as AWX's OpenShift credential sets them. They were
    ignored, and the kubeconfig's cluster was planned. If they are set for another purpose, set ``ocp_kubeconfig``
    or ``ocp_context``.
