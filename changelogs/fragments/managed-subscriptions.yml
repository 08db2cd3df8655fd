bugfixes:
  - >-
    A plan has no command that changes a Subscription which Advanced Cluster Management or Argo CD manages. For Argo
    CD it names the field to change in Git.
