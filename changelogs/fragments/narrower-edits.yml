---
major_changes:
  - >-
    adopt.yml - the edits only narrow the checks that the role already has, in fewer than 30 added lines. The role no
    longer guesses from the playbook's name what will be installed. That stopped good runs, such as one with ``--tags
    loadbalancer``, and let a real mismatch through from a wrapper playbook. Every build from 3.5 to 3.9 is now
    recognized.
breaking_changes:
  - >-
    adopt.yml - run it again on each adopted tree. A tree that 1.1.0 to 1.3.0 adopted stops in the
    ``openshift_version`` role until you do, and preflight.yml blocks it. An upgrade playbook has updated the
    excluders by then, so do it before the maintenance window.
  - >-
    The adopted role no longer checks for a missing package or warns of a stale pin. preflight.yml predicts the new
    role, and is the place that warns of both beforehand.
  - >-
    The adopted role stops again where the stock role does for these causes, and preflight.yml names the pin or the
    RPM that avoids each. On 3.6 and 3.7, the newest RPM is not the image's version on an unpinned containerized
    install. Up to 3.7, the newest RPM is of a later release than ``openshift_release``, or ``openshift_pkg_version``
    lacks its dash. From 3.9.30, the installed RPM is no longer available. ``docker run`` fails, or a CRI-O host has
    neither ``openshift_release`` nor ``openshift_image_tag``.
  - >-
    The adopted role no longer derives an image tag with a suffix, from a pre-release in the registry or from
    ``ocp_hop_versions``. Set ``openshift_image_tag`` to such a tag, and mirror a pinned hop under its plain tag.
removed_features:
  - >-
    The terms of the ``ocp_installer`` lookup, which only the earlier edits used.
