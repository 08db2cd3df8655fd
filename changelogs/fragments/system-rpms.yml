---
minor_changes:
  - >-
    preflight.yml - checks docker's version and the etcd RPM as each release does, on hosts that
    are only in ``etcd`` too. With facts given by hand they are listed as not checked.
