---
major_changes:
  - >-
    ocp_pull_sources filter - new. It says where a node of an OpenShift 4 cluster pulls an image from.
minor_changes:
  - >-
    ocp_registry lookup - ``mirrors`` follows a cluster's mirror rules.
