---
minor_changes:
  - >-
    filters - read ``oc adm release info`` as text and JSON, a mirror's ``release.txt``, and IBM Cloud's
    ``4.21_openshift``.
