---
bugfixes:
  - >-
    preflight.yml - Origin 3.11's logging needs ``oauth-proxy:v1.1.0``, etcd stays Red Hat's
    under a Satellite-style ``oreg_url`` up to early 3.11, and Origin's registry console follows
    an ``oreg_url`` whose host has no dot.
  - >-
    preflight.yml - takes the names of the logging, metrics, broker and monitoring images from
    ``openshift_ansible_dir`` where that build differs from its release's last.
