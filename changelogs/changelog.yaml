---
ancestor: null
releases:
  1.0.0:
    changes:
      release_summary: The filters, the ``ocp_registry`` lookup, ``adopt.yml`` and ``preflight.yml``.
  1.1.0:
    release_date: "2026-12-25"
    changes:
      release_summary: >-
        Playbooks, adopted trees, backups and reports from 1.0.0 keep working. Run ``adopt.yml`` again to give a tree the
        current edits. Each bugfix below corrects a result.
      major_changes:
        - The pack runs under Python 2.7 from Ansible 2.2 on, with ``python3`` on the controller. If you moved a 3.x installer to Python 3, move it back.
        - preflight.yml - predicts the installer, release by release, and checks every RPM and image. ``openshift_ansible_dir`` and ``ocp_skip_images`` are new.
        - ocp_updates lookup - new. It chooses OpenShift 4 versions and hops from the update graph.
      minor_changes:
        - adopt.yml - the adopted role is simpler, and reads its variables with the new ``ocp_installer`` lookup.
        - filters - read ``oc version`` of every era, ``openshift-install version``, a ClusterVersion, more 4.x spellings, and the results of ``yum`` and ``package_facts``.
        - filters - warn that ``rpms=''`` and ``images=''`` count as not given.
        - ocp_registry lookup - ``want='components'`` lists the images of an OpenShift 4 release.
        - ocp_registry lookup - asks for many images at once.
        - preflight.yml - the report gains ``image_tag``, ``images``, ``warnings`` and ``not_checked``.
      security_fixes:
        - ocp_registry lookup - a proxy password with a slash, and a password that a server echoes in escaped form, no longer reach a message.
      bugfixes:
        - adopt.yml - files keep their owner and mode, and a restore waits for an adoption that is running.
        - filters - OKD's builds, and 4.x pre-releases, are told apart in ordering, pinning and refusing a downgrade.
        - filters - a server that gave no OpenShift version is an error, and no longer gives the client's. So is an ``oc`` built from source.
        - filters - in a source, the installer's packages and libraries never count, and OpenShift's parts count only where it is not listed itself.
        - filters - a source of an unknown shape is an error, and not an empty offer.
        - ocp_hop_requires_rpm_check - is true for a containerized host from 3.10, since it installs RPMs.
        - ocp_image_tag - a tag from 4 up keeps its build stamp.
        - ocp_registry lookup - honours ``no_proxy=*.domain``, falls back to HTTP when a proxy refuses the tunnel, and reads podman's other auth files.
        - preflight.yml - the first master decides every host's version, ``openshift_version`` counts, and from 3.10 the settings pin both the RPM and the tag.
        - preflight.yml - up to 3.9 the version comes from the installer's own image, and not from ``oreg_url``.
        - preflight.yml - blocks what the installer refuses, a missing RPM or image, and a precise ``ocp_upgrade_to`` that no pin leads to.
        - preflight.yml - ignores yum's cache and stale sysconfig files, gives up on a host that hangs, and fails a blocked plan under ``--tags``.
