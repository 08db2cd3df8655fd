bugfixes:
  - >-
    A cluster with a mirror rule and no channel, as Azure Red Hat OpenShift has by default, is not blocked for a
    signature ConfigMap if it pulls a catalog from the internet. It gets a warning.
