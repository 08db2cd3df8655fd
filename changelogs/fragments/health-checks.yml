---
minor_changes:
  - >-
    preflight.yml - foresees the installer's ``docker_image_availability`` check, and the
    openvswitch and docker parts of ``package_version``, on the hosts that it examines.
bugfixes:
  - >-
    preflight.yml - ``package_version`` stops on ``openshift_image_tag=latest`` up to 3.9, and
    from 3.10 ignores a newer release on offer when ``openshift_release`` is not set.
