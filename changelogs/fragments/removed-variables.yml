---
bugfixes:
  - >-
    preflight.yml - with no ``openshift_ansible_dir`` it knows every variable that 3.10 and 3.11
    refuse, such as ``openshift_prometheus_image_version``.
