---
ancestor: null
releases:
  1.0.0:
    changes:
      release_summary: The filters, the ``ocp_registry`` lookup, ``adopt.yml`` and
        ``preflight.yml``.
    release_date: '2026-12-25'
  1.1.0:
    changes:
      bugfixes:
        - adopt.yml - files keep their owner and mode, and a restore waits for an
          adoption that is running.
        - filters - OKD's builds, and 4.x pre-releases, are told apart in ordering,
          pinning and refusing a downgrade.
        - filters - a server that gave no OpenShift version is an error, and no longer
          gives the client's. So is an ``oc`` built from source.
        - filters - a source of an unknown shape is an error, and not an empty offer.
        - filters - in a source, the installer's packages and libraries never count,
          and OpenShift's parts count only where it is not listed itself.
        - ocp_hop_requires_rpm_check - is true for a containerized host from 3.10,
          since it installs RPMs.
        - ocp_image_tag - a tag from 4 up keeps its build stamp.
        - ocp_registry lookup - honours ``no_proxy=*.domain``, falls back to HTTP
          when a proxy refuses the tunnel, and reads podman's other auth files.
        - preflight.yml - blocks what the installer refuses, a missing RPM or image,
          and a precise ``ocp_upgrade_to`` that no pin leads to.
        - preflight.yml - ignores yum's cache and stale sysconfig files, gives up
          on a host that hangs, and fails a blocked plan under ``--tags``.
        - preflight.yml - the first master decides every host's version, ``openshift_version``
          counts, and from 3.10 the settings pin both the RPM and the tag.
        - preflight.yml - up to 3.9 the version comes from the installer's own image,
          and not from ``oreg_url``.
      major_changes:
        - The pack runs under Python 2.7 from Ansible 2.2 on, with ``python3`` on
          the controller. If you moved a 3.x installer to Python 3, move it back.
        - ocp_updates lookup - new. It chooses OpenShift 4 versions and hops from
          the update graph.
        - preflight.yml - predicts the installer, release by release, and checks every
          RPM and image. ``openshift_ansible_dir`` and ``ocp_skip_images`` are new.
      minor_changes:
        - adopt.yml - the adopted role is simpler, and reads its variables with the
          new ``ocp_installer`` lookup.
        - filters - read ``oc version`` of every era, ``openshift-install version``,
          a ClusterVersion, more 4.x spellings, and the results of ``yum`` and ``package_facts``.
        - filters - warn that ``rpms=''`` and ``images=''`` count as not given.
        - ocp_registry lookup - ``want='components'`` lists the images of an OpenShift
          4 release.
        - ocp_registry lookup - asks for many images at once.
        - preflight.yml - the report gains ``image_tag``, ``images``, ``warnings``
          and ``not_checked``.
      release_summary: Playbooks, adopted trees, backups and reports from 1.0.0 keep
        working. Run ``adopt.yml`` again to give a tree the current edits. Each bugfix
        below corrects a result.
      security_fixes:
        - ocp_registry lookup - a proxy password with a slash, and a password that
          a server echoes in escaped form, no longer reach a message.
    release_date: '2026-12-25'
  1.2.0:
    changes:
      bugfixes:
        - a clone named in ansible.cfg and an installed collection each run their
          own code. Both used to run whichever was loaded first.
        - adopt.yml - removes the temporary file that a killed run left in the role.
        - adopted role - asks Docker, and not the registry, which version a floating
          tag on a running cluster is. Run ``adopt.yml`` again to get this.
        - adopted role, preflight.yml - a host that is already installed needs no
          RPM on offer, so a mirror with only the newest RPMs no longer stops maintenance.
        - adopted role, preflight.yml - keep the precise version that a cluster runs,
          and warn of a pin that names another.
        - lookups - an ansible.cfg that is not UTF-8, such as one with a Latin-1 comment,
          is read as Ansible reads it.
        - ocp_registry lookup - no longer hangs on many images under a small ``ulimit
          -v``.
        - ocp_registry lookup - says that a release's layer is compressed with zstd,
          and no longer calls it damaged.
        - ocp_registry lookup - slows down for a registry that answers 429, as Quay
          does to many images or tag lists at once, and goes on until ``timeout``.
        - ocp_registry lookup, preflight.yml - hosts share an answer when their lists
          of insecure registries differ only in entries that do not bear on the registry
          that is asked.
        - ocp_updates lookup - an edge that leads down or to itself, and a version
          with no image, give no hop.
        - ocp_updates lookup - asks about a ClusterVersion's own architecture, and
          gives no nightly for OKD's stable channels.
        - ocp_updates lookup - filters a file behind a URL by channel, allows spaces
          in a node's channels, and reads a saved graph again after a play has rewritten
          it.
        - ocp_updates lookup - its errors name the saved file, and the versions beyond
          the target that can be reached. ``timeout`` bounds the search.
        - ocp_updates lookup - refuses as ``current`` a cluster that is halfway through
          an update, and an ``oc version`` that reached no server.
        - ocp_version_satisfies - refuses a Kubernetes version against a range of
          OpenShift's, where it used to answer.
        - preflight.yml - Origin 3.11's logging needs ``oauth-proxy:v1.1.0``, etcd
          stays Red Hat's under a Satellite-style ``oreg_url`` up to early 3.11, and
          Origin's registry console follows an ``oreg_url`` whose host has no dot.
        - preflight.yml - ``package_version`` stops on ``openshift_image_tag=latest``
          up to 3.9, and from 3.10 ignores a newer release on offer when ``openshift_release``
          is not set.
        - preflight.yml - accepts a tree for the earlier upgrades that it ships, such
          as the upgrade to 3.6 in a 3.7 tree.
        - preflight.yml - takes the names of the logging, metrics, broker and monitoring
          images from ``openshift_ansible_dir`` where that build differs from its
          release's last.
        - preflight.yml - warns when the RPMs and the pods would get different versions,
          and its settings name one version for both. They carry a warning if they
          would put a node ahead of its masters, or upgrade nothing.
        - preflight.yml - with no ``openshift_ansible_dir`` it knows every variable
          that 3.10 and 3.11 refuse, such as ``openshift_prometheus_image_version``.
        - preflight.yml - without root, yum's ``repoquery`` used a cache in ``/var/tmp``,
          missed newly published RPMs and left the cache behind. It now gets an empty
          one that is removed.
        - under Python 2, a ``python3`` that prints a banner is refused with what
          it printed, and not with "signal 9".
      major_changes:
        - ocp_pull_sources filter - new. It says where a node of an OpenShift 4 cluster
          pulls an image from.
        - ocp_upgrade_plan lookup - new. It plans each hop of an OpenShift 4 upgrade
          from one cluster's objects, for use in a ``when:``.
        - preflight4.yml - new. It says what will stop each hop of an OpenShift 4
          upgrade, for one cluster or a fleet.
      minor_changes:
        - ansible-doc gives every option's type, choices and version, and its examples
          use the collection's full names. Execution environments are told which libraries
          to install.
        - filters - read ``oc adm release info`` as text and JSON, a mirror's ``release.txt``,
          and IBM Cloud's ``4.21_openshift``.
        - ocp_hop_requires_rpm_check - takes ``already_installed``.
        - ocp_registry lookup - ``mirrors`` follows a cluster's mirror rules.
        - ocp_updates lookup - takes ``among``, ``want='details'`` and a folder as
          ``graph``.
        - ocp_updates lookup - warns of a cluster whose image is not the graph's,
          and of a name in ``accept_risks`` that the graph lacks.
        - ocp_version_satisfies - warns when a bound such as ``<=4.15`` would answer
          otherwise as a whole release, and says what to write.
        - preflight.yml - ``ocp_upgrade_part`` plans ``upgrade_control_plane.yml``
          or ``upgrade_nodes.yml`` alone, and holds the nodes to what the masters
          run.
        - preflight.yml - checks docker's version and the etcd RPM as each release
          does, on hosts that are only in ``etcd`` too. With facts given by hand they
          are listed as not checked.
        - preflight.yml - foresees the installer's ``docker_image_availability`` check,
          and the openvswitch and docker parts of ``package_version``, on the hosts
          that it examines.
        - preflight.yml - the table shows what each host runs now, and its image tag
          where that differs. ``ocp_report_text`` writes it as text that names every
          host. The final failure is reported against a blocked host.
        - preflight.yml - warns of a patch upgrade whose floating tag the hosts hold
          already, and of an Origin 3.9 on offer beside an older pin.
      release_summary: Preflight for OpenShift 4 is new, and the adopted role keeps
        the version of a cluster that already runs. Playbooks, adopted trees, backups
        and reports from 1.0.0 and 1.1.0 keep working. Run ``adopt.yml`` again to
        give a tree the current edits. A tree from 1.1.0 keeps a running cluster's
        version without them, but one from 1.0.0 does not. preflight.yml makes more
        of the installer's checks, so it may block a run that it used to call ready.
        Each bugfix below corrects a result.
      security_fixes:
        - lookups - a password that a server echoes with ``\xNN`` or octal escapes
          no longer reaches a message.
    fragments:
      - address-space.yml
      - ansible-cfg.yml
      - ansible-doc.yml
      - earlier-upgrades.yml
      - escaped-secrets.yml
      - health-checks.yml
      - image-names.yml
      - insecure-lists.yml
      - killed-adoption.yml
      - mirrors.yml
      - probe-cache.yml
      - python3-banner.yml
      - ranges.yml
      - rate-limits.yml
      - release-info.yml
      - removed-variables.yml
      - running-clusters.yml
      - safe-advice.yml
      - summary.yml
      - system-rpms.yml
      - table.yml
      - two-copies.yml
      - updates.yml
      - upgrade-part.yml
      - upgrade-plan.yml
      - zstd.yml
    release_date: '2026-12-27'
