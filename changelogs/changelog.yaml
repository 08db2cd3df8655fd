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
  1.3.0:
    changes:
      bugfixes:
        - An OpenShift 4 plan lists objects under ``not_checked`` whenever their request
          was forbidden or failed, or their API group is down. ``preflight4.yml``
          reads more kinds, so apply the role in ``docs/openshift4/objects.md`` again.
        - Filters - the ``stdout_lines`` of ``yum list`` no longer lose the rows that
          yum wraps, and the wrapped version of another package no longer passes for
          OpenShift's. ``yum info``, ``rpm -qi`` and a list of several commands' ``stdout``
          offer their packages, where they offered nothing. A filter that takes one
          version reads it from ``stdout_lines`` too.
        - In the adopted role, ``openshift_image_tag`` no longer chooses the version
          of an RPM host, nor ``openshift_pkg_version`` that of a containerized one.
          An old pin could make a z-stream upgrade install nothing. It now gets a
          warning. If you relied on one pin for both kinds of host, set both.
        - The adopted role no longer fails a run that the stock role completes. It
          fails a host only for a package that the playbook is about to install there,
          and otherwise warns. It takes Docker's word for a floating tag that a host
          holds. Run ``adopt.yml`` again to get the new edits.
        - docs/openshift3/recipes.md - the install keeps a pin's pre-release, rebuild
          and RPM release, and obeys ``openshift_pkg_version`` too. If you copied
          that recipe, copy it again.
        - docs/openshift3/recipes.md - the upgrade checks a containerized host's RPMs
          on every hop but 3.8, and by release, as the installer selects its excluders.
          It compares with the proving tag. If you copied that recipe, copy it again.
        - ocp_updates and ocp_upgrade_plan - the architecture no longer falls back
          to amd64 when YAML folds the ClusterVersion's message or the message lacks
          it. The Nodes are used too. ocp_updates refuses to give images when the
          cluster's running image shows that the graph may be for another architecture.
        - ocp_updates and ocp_upgrade_plan - warn when the target has newer versions
          that no recommended update leads to, where the cluster used to look up to
          date.
        - ocp_upgrade_plan - ClusterServiceVersions that were saved from one namespace
          counted as all of the cluster's operators. A copied CSV without its original
          now puts ``operators`` under ``not_checked``.
        - ocp_upgrade_plan - CoreOS nodes have the label ``node.openshift.io/os_id=rhel``
          from OpenShift 4.19, and were taken for RHEL workers, which blocked a healthy
          cluster. A node's ``osImage`` now decides.
        - ocp_upgrade_plan - ``apis`` no longer warns of requests by ``system:cluster-policy-controller``,
          which watches every API that is served.
        - ocp_upgrade_plan - a cluster whose control plane is at the target was called
          up to date although its workers were behind. The ``kubelets`` check now
          names those nodes, and always mentions a paused MachineConfigPool.
        - ocp_upgrade_plan - a cluster with a hosted control plane was planned as
          a standalone one. It now gets only the checks that apply to it, and ``cluster``
          is under ``not_checked``. For it, and for ROSA and OpenShift Dedicated,
          the plan says where an update is started, and prints no command for what
          Red Hat's service sets.
        - ocp_upgrade_plan - an update that was requested by image was not seen, and
          ``ReleaseAccepted=False`` was ignored, so pasting a suggested acknowledgment
          could start that update. A refused request now blocks, and while any request
          is pending each fix says to cancel it first.
        - ocp_upgrade_plan - block when the graph has another image for the cluster's
          version than the one that it runs, since the graph may be for another architecture.
          Waive ``path:image`` for a cluster that runs a build of its own.
        - ocp_upgrade_plan - the command that mirrors a release now writes its signature
          ConfigMap, keeps manifest lists, and copies from the source when an Update
          Service's graph names the mirror. From 4.21 the plan advises oc-mirror,
          which copies Sigstore signatures. When releases must be mirrored, it takes
          the path that needs the fewest.
        - ocp_upgrade_plan - the mirror and signatures checks follow a node's pull.
          They look for the child of a manifest list for each node's architecture,
          and for a Sigstore signature only in the mirror that serves the image, where
          its absence blocks a connected cluster too. A cluster that retrieves updates
          from Red Hat is no longer blocked for a signature ConfigMap, NeverContactSource
          blocks a connected cluster, and OKD rules that miss the graph's repository
          are reported.
        - ocp_version_decision, ocp_precise_version - a pin whose pre-release, rebuild,
          architecture or RPM release is not in ``images`` or ``rpms`` has no answer,
          where the numbers alone used to pass. A release candidate that is asked
          for or installed is no longer given the tag of another candidate or of the
          final release.
        - preflight.yml - A master that still runs 3.7 is blocked when the first master
          has passed 3.8, since the installer would take it straight to 3.9. While
          the first master runs 3.7, the 3.8 hop is planned for every master.
        - preflight.yml - An early build of the installer is no longer blocked over
          an image that only the last build's ``docker_image_availability`` asks for.
          It gets a warning.
        - preflight.yml - An inventory with hosts in ``new_etcd`` is planned as a
          scale-up of etcd, and no longer as an install whose health checks that playbook
          never runs.
        - preflight.yml - An upgrade of the nodes is no longer blocked because a floating
          tag has moved in the registry since the masters pulled it. It gets a warning,
          and the settings pin what the masters run.
        - preflight.yml - An upgrade of the nodes to 3.9 is no longer blocked by an
          ``openshift_release`` that its playbook overwrites. An upgrade of the control
          plane to 3.11 reads that variable first, so there a stale one is blocked
          and a precise one pins the version.
        - preflight.yml - The reason for a new host says "The first master runs 3.9.27",
          and no longer "3.9.27 is installed" of a host on which nothing is.
        - preflight.yml - Variables are validated on every host on which the playbook
          validates them. A removed variable on a node now blocks an upgrade of the
          control plane to 3.11, as does one on an etcd or load balancer host.
        - preflight.yml - docker is checked only on the hosts where the release installs
          or upgrades it. From 3.10 that leaves out a containerized etcd host, and
          from 3.9 an RPM master that is not a node.
        - preflight.yml, preflight4.yml - rewriting a report replaced a symbolic link,
          and turned mode 0600 into 0644. A link is now followed, a file keeps its
          mode and group, and a new file respects the umask.
        - preflight4.yml - Ctrl-C while a cluster was being read left its objects
          in the host's ``TMPDIR``, and ``oc`` running.
        - preflight4.yml - ``ocp_cluster_file`` reads UTF-16, ``.gz`` files, names
          in upper case, and files with ``oc``'s warnings in them. Two YAML lists
          that were appended to one file no longer lose the first. A file that cannot
          be used is named, and a report in the folder is passed over.
        - preflight4.yml - every ``oc`` command that it prints for a cluster has that
          host's ``--kubeconfig`` and ``--context``. An inventory that cannot be read
          fails the run, where the playbook used to check the cluster that ``oc``
          was logged in to.
      major_changes:
        - 'WARNING: if you copied the recipe "Upgrading hop by hop" (``hop.yml``)
          from the manual of 1.2.0, stop using it. Its bare ``oc`` ignores ``ocp_kubeconfig``
          and ``ocp_context``, so it can upgrade the wrong cluster. It also bypasses
          the cluster''s recommended updates and does not wait for workers. Use "Gating
          an upgrade" in ``docs/openshift4/preflight.md``, with the new facts ``ocp_plan``
          and ``ocp_oc_command``. Replace ``when: plan.hops[0].ok``, which fails on
          a cluster that is up to date, with ``when: plan.can_start``.'
        - ocp_catalog lookup - new. It reads an operator catalog from an image, a
          file or a folder, and gives a package's channels, a channel's head, and
          the bundles and images that OLM would install from a given version.
        - ocp_upgrade_plan and preflight4.yml - ``among`` keeps later runs on the
          path that was approved, and says so when one of its hops is no longer possible.
        - ocp_upgrade_plan and preflight4.yml - ``control_plane_only`` plans a Control
          Plane Only (EUS-to-EUS) update, with the commands that pause and unpause
          each pool, and refuses a path or a cluster that the procedure cannot serve.
        - ocp_upgrade_plan and preflight4.yml - with ``catalogs`` (``ocp_catalogs``),
          the plan says which channel and version each operator moves to before each
          hop. The new ``catalogs`` check finds packages that a release's catalog
          lacks, and catalogs and bundles that a mirror registry lacks.
        - preflight4.yml - ``ocp_cluster_file`` takes a must-gather or the output
          of ``oc adm inspect``, as a folder or a tarball. What it does not collect
          in full is under ``not_checked``.
        - preflight4.yml - ``ocp_runbook`` also writes an ImageSetConfiguration for
          oc-mirror v2, one for each mirror registry. It has the planned releases
          and, with ``ocp_catalogs``, each operator's channels and dependencies.
        - preflight4.yml - ``ocp_runbook`` names a folder in which each cluster gets
          a Markdown runbook, with its hops, its operators, and every command in order,
          for a change board to approve and an administrator to paste from. It pauses
          MachineHealthChecks while nodes reboot.
        - preflight4.yml - ``ocp_save`` writes a snapshot of each cluster and the
          update graphs that the run used. A later run from them needs no network,
          gives the same plan, and says how old the snapshot is.
      minor_changes:
        - An OpenShift 4 plan has the keys ``verdict``, ``can_start``, ``cluster``,
          ``skipped`` and ``warnings``. ``preflight4.yml`` has ``ocp_fail_on``, and
          warns when two hosts read the same cluster. With no update graph it still
          shows the version and runs the checks that need no hop.
        - Filters - they take the ``details`` of ``ocp_registry`` and ``ocp_updates``,
          and the hops of a path or a plan, as a version or as a source. ``ocp_pull_sources``
          takes these and a release's components. The tags that ``lookup`` joins with
          commas are a source even if some are no versions.
        - Messages and the manual use the terms of OpenShift's and Ansible's own documentation.
          Result keys, check names and waiver subjects are unchanged.
        - OpenShift 4 - the messages for an unreachable update service, a folder without
          the cluster's channel, a mistyped target and a missing kubeconfig name the
          cause and the variable to set. An administrator acknowledgment for a later
          hop links to Red Hat's article.
        - The manual is grouped under ``docs/filters-and-lookups/``, ``docs/openshift3/``,
          ``docs/openshift4/`` and ``docs/contributing/``. The README lists the pages.
        - ocp_upgrade_plan - ``features`` predicts the guards on the monitoring configuration,
          Gateway API CRDs, Kuryr, oVirt, Alibaba Cloud, and the cgroup v1 setting
          that 4.13 writes, and names what uses each feature. ``acks`` warns of vSphere's
          acknowledgments.
        - ocp_upgrade_plan - a degraded machine config pool is a warning in a z-stream
          update, where it was not mentioned.
        - ocp_upgrade_plan - the new check ``health`` blocks on a ClusterOperator
          that is unavailable or degraded and on nodes that stall an update, and the
          new check ``drains`` on a PodDisruptionBudget that allows no disruption.
          A cluster that was called ready in that state is now blocked; ``waive``
          overrides either check.
        - preflight.yml - The output names the playbook of openshift-ansible that
          it predicts, and the report lists it under ``playbooks``.
        - preflight.yml - The table follows the verdict, and the list of what was
          not checked comes after it.
        - preflight4.yml - ``ocp_save`` keeps the slimmed operator catalogs, so that
          a run with ``ocp_catalogs`` set to that folder downloads none.
        - preflight4.yml - the console starts with one line for each cluster, and
          keeps what stops the next hop apart from what is due before a later one,
          and from errors. The text report has a section for each cluster that stands
          alone. Both reports say when they were made and from which update graph,
          and the JSON report gains the keys ``made_at`` and ``graphs``.
        - preflight4.yml, ocp_upgrade_plan - the limit on the size of a cluster's
          objects is now on their total. YAML, which could take minutes and gigabytes,
          is limited to 16,000,000 characters in one text and 64,000,000 in all. Save
          more than that as JSON.
      release_summary: 'OpenShift 4 gains verdicts, health and drain checks, must-gather
        input, saved runs, operator planning, runbooks and an ImageSetConfiguration.
        The adopted role no longer fails a run that the stock role completes. Playbooks,
        adopted trees, backups and reports from earlier releases keep working. After
        you update: stop using the "Upgrading hop by hop" recipe if you copied it,
        since it can upgrade the wrong cluster; run ``adopt.yml`` again; and apply
        the RBAC role in ``docs/openshift4/objects.md`` again, or the kinds that it
        adds are listed under ``not_checked``. ``preflight4.yml`` now blocks an unhealthy
        cluster that it used to call ready, and its console and the ``verdict`` line
        for AWX are reworded.'
      security_fixes:
        - ocp_updates and ocp_upgrade_plan - a risk's name, URL and message lose their
          control characters, so a graph cannot send escape sequences to a terminal.
          An architecture from a ClusterVersion or its upstream URL must be a plain
          word before it reaches a command or a file name.
    fragments:
      - adopted-role-adds-no-failure.yml
      - approved-path.yml
      - catalog-lookup.yml
      - cluster-architecture.yml
      - commands-name-their-cluster.yml
      - console-summary.yml
      - control-plane-only.yml
      - coreos-labelled-rhel.yml
      - csv-copies.yml
      - degraded-pool.yml
      - files-as-saved.yml
      - graph-text.yml
      - health-and-drains.yml
      - hop-by-hop-recipe.yml
      - hosted-clusters.yml
      - image-set-configuration.yml
      - install-recipe.yml
      - interrupted-gathering.yml
      - limits-on-all-objects.yml
      - lookup-results.yml
      - manual-groups.yml
      - mirror-commands.yml
      - mirrors-as-a-node-pulls.yml
      - more-guards.yml
      - must-gather.yml
      - newer-out-of-reach.yml
      - nodes-behind.yml
      - operator-steps.yml
      - pin-of-the-other-kind.yml
      - pin-on-offer.yml
      - plain-messages.yml
      - plan-verdicts.yml
      - policy-controller-requests.yml
      - preflight-docker-hosts.yml
      - preflight-early-image-check.yml
      - preflight-every-hosts-variables.yml
      - preflight-failed-hop.yml
      - preflight-first-master-runs.yml
      - preflight-held-tag.yml
      - preflight-names-the-playbook.yml
      - preflight-new-etcd.yml
      - preflight-overwritten-release.yml
      - preflight-table-first.yml
      - release-summary.yml
      - report-keeps-its-mode.yml
      - requested-update.yml
      - runbook.yml
      - running-image.yml
      - save-a-run.yml
      - save-catalogs.yml
      - specific-remedies.yml
      - unseen-objects.yml
      - upgrade-recipe.yml
      - wrapped-rows.yml
    release_date: '2026-12-29'
  2.0.0:
    changes:
      breaking_changes:
        - A glob such as ``-3.9.4*`` is no longer read as the precise 3.9.4. ``ocp_is_precise``
          is false for it, and as a pin it allows every version that yum would match,
          such as 3.9.41. So ``ocp_precise_version`` needs a source to choose from.
          To pin one version, leave out the ``*``.
        - Filters that read a version from the YAML of ``oc`` now need PyYAML, as
          all other YAML does, and so does writing an ImageSetConfiguration. Only
          the ``python3`` beside a Python 2 Ansible can lack it. Install it there,
          or give the filters the output of ``-o json``.
        - The adopted role no longer checks for a missing package or warns of a stale
          pin. preflight.yml predicts the new role, and is the place that warns of
          both beforehand.
        - The adopted role no longer derives an image tag with a suffix, from a pre-release
          in the registry or from ``ocp_hop_versions``. Set ``openshift_image_tag``
          to such a tag, and mirror a pinned hop under its plain tag.
        - The adopted role stops again where the stock role does for these causes,
          and preflight.yml names the pin or the RPM that avoids each. On 3.6 and
          3.7, the newest RPM is not the image's version on an unpinned containerized
          install. Up to 3.7, the newest RPM is of a later release than ``openshift_release``,
          or ``openshift_pkg_version`` lacks its dash. From 3.9.30, the installed
          RPM is no longer available. ``docker run`` fails, or a CRI-O host has neither
          ``openshift_release`` nor ``openshift_image_tag``.
        - '``ocp_version_satisfies`` refuses a floating version whose builds lie on
          both sides of a bound, such as ``v3.9`` against ``<3.9.14``. It used to
          guess that 3.9 means 3.9.0. Pass a precise version.'
        - adopt.yml - run it again on each adopted tree. A tree that 1.1.0 to 1.3.0
          adopted stops in the ``openshift_version`` role until you do, and preflight.yml
          blocks it. An upgrade playbook has updated the excluders by then, so do
          it before the maintenance window.
        - ocp_pull_sources, the lookups and preflight4.yml - an object of a kind that
          is read, such as an ImageDigestMirrorSet, is refused if its ``apiVersion``
          has the wrong API group. It was ignored. Correct the ``apiVersion``.
        - ocp_updates, ocp_upgrade_plan, preflight4.yml - a mistyped version in ``among``
          is no longer dropped, which changed the approved path. A word that is no
          precise version is refused. A plan names a version that the graph lacks
          as ``path:unknown-among``, which blocks if the list ends in the target.
        - ocp_upgrade_plan and preflight4.yml - ``can_start`` is true only if nothing
          but the channel and the pause of MachineHealthChecks is left before the
          next hop. So it is false until the pools of a Control Plane Only update
          are paused, while an update is requested, and while the cluster does not
          offer the hop. Take the plan's ``steps`` first, or gate the task that pauses
          the pools on ``ocp_plan.hops[0].ok``.
        - ocp_upgrade_plan and preflight4.yml - with ``catalogs``, an operator's step
          blocks the hop before which it is due, if the plan cannot end as well without
          it. So does an operator that the hop needs and that is failing or still
          installing. Such a plan was ``ready``, and its hop could strand the operator.
          Take the step, or waive ``catalogs:NAMESPACE/PACKAGE``.
        - 'ocp_upgrade_plan, preflight4.yml - ``health: *`` waives only ``health``.
          It waived every check. An entry with nothing after its colon, a glob that
          matches no check, and a lone ``*`` beside other entries are refused.'
        - ocp_upgrade_plan, preflight4.yml - a cluster with no hop left is ``blocked``
          if ``health`` finds a fault, or if a PodDisruptionBudget would stall the
          drain of nodes that are pending. It was ``up_to_date`` or ``nodes_pending``.
          Resolve the finding, or waive it.
        - ocp_upgrade_plan, preflight4.yml - a machine config pool that is still updating,
          and not paused, blocks the next hop as ``health:POOL``. Wait for it, or
          waive that. In a Control Plane Only update the finding was ``kubelets:POOL``.
        - ocp_upgrade_plan, preflight4.yml - a minor version update of a disconnected
          cluster is ``incomplete`` if it subscribes from a catalog that is tagged
          for its release and catalogs were not requested. Its steps repoint those
          catalogs. Set ``ocp_catalogs=true``, or waive ``catalogs:not-checked``.
        - ocp_upgrade_plan, preflight4.yml - a plan from ``ocp_cluster_file`` or from
          a snapshot never has ``can_start``, and a warning says so. Its verdict is
          unchanged. With ``ocp_cluster_file`` left in the inventory, a gate could
          update a live cluster from objects that were months old. Run a gate with
          ``-e ocp_cluster_file=``. If its condition is ``ocp_plan.verdict == 'ready'``,
          make it ``ocp_plan.can_start and ocp_plan.ok``.
        - ocp_upgrade_plan, preflight4.yml - objects that nobody requested are under
          ``not_checked``, and no longer under ``skipped``, so such a plan is ``incomplete``.
          A cluster with a degraded operator was ``ready`` if its ClusterOperators
          were left out. This holds for a cluster that is up to date too. If you collect
          the objects yourself, add the kinds that ``not_checked`` names, or save
          them with ``ocp_save``.
        - ocp_upgrade_plan, preflight4.yml - the registry username and password go
          only to the mirror registries of release images. For any other registry
          of a catalog, such as registry.redhat.io, log in with podman or set ``ocp_registry_auth_file``.
        - preflight.yml, preflight4.yml - ``false`` turns off ``ocp_report``, ``ocp_report_text``,
          ``ocp_runbook``, ``ocp_save`` and ``ocp_cluster_file``, and ``true`` is
          refused. Either was taken for the name of a file or folder.
        - preflight4.yml - a host with a local connection and neither ``ocp_kubeconfig``
          nor ``ocp_context`` reads the cluster that the ``K8S_AUTH_*`` environment
          variables name, as AWX's OpenShift credential sets them. They were ignored,
          and the kubeconfig's cluster was planned. If they are set for another purpose,
          set ``ocp_kubeconfig`` or ``ocp_context``.
        - preflight4.yml - a mirror registry can get several ImageSetConfigurations.
          Run oc-mirror once for ``imageset-NAME.yaml`` and once for each ``imageset-NAME-2.yaml``
          and so on, and do not merge their release channels.
        - preflight4.yml - a replay from a folder of ``ocp_save`` uses only the graphs
          and catalogs that its snapshot's run read. It could say ``ready`` from a
          file that an earlier run or another host had left. To plan from a new snapshot
          with other graphs or catalogs, keep those in another folder. Older snapshots
          are read as before.
        - preflight4.yml - by default the run fails for a cluster that is not fully
          checked, and the AWX stat no longer lists it under ``ready``. Grant the
          missing RBAC permissions or add the missing objects. To accept a gap, add
          ``CHECK:not-checked`` to ``ocp_waive``. A hosted cluster always needs ``cluster:not-checked``,
          and a must-gather alone needs at least ``drains:not-checked``.
        - preflight4.yml - every file with objects in the folder or tarball that ``ocp_cluster_file``
          names is read, or is named in an error. Subfolders, files beside a snapshot
          or in a tarred must-gather, and all but ``HOST.json`` in a folder named
          ``clusters`` were dropped, and a ``clusterversion.json`` hid a must-gather.
          Move out archives, other JSON and YAML, and whatever belongs to another
          cluster or time.
        - preflight4.yml - in any folder, a host reads only its own snapshot. Through
          a link to ``clusters/`` or a renamed copy, it was planned from another host's.
          A new snapshot records its host. If you renamed a snapshot or its host,
          name the file itself in ``ocp_cluster_file``.
        - preflight4.yml - since 1.3.0, an inventory with no hosts fails the run.
          The cluster that ``oc`` was logged in to used to be checked. To check that
          cluster, leave out ``-i`` or set ``ocp_hosts=localhost``.
        - preflight4.yml - since 1.3.0, the ``.gz`` files in a cluster's folder are
          read. Move out compressed copies of earlier dumps, and any other ``.gz``
          file that does not hold that cluster's current objects.
        - preflight4.yml - the run fails if Ansible has cut a value of ``-e`` at a
          space, or if ``ocp_fail_on`` ends in a comma. ``-e "ocp_fail_on=error, blocked"``
          arrived as ``error,`` and passed a blocked cluster. Leave out the space,
          or quote the value.
      bugfixes:
        - A Control Plane Only runbook updates RHEL nodes as they go NotReady after
          the unpause, and not after a wait for their pool that could never end.
        - A cluster with a mirror rule and no channel, as Azure Red Hat OpenShift
          has by default, is not blocked for a signature ConfigMap if it pulls a catalog
          from the internet. It gets a warning.
        - 'A cluster''s objects as YAML text - an unquoted ``channel: 4.20`` is no
          longer read as 4.2.'
        - A hop that is pinned to ``v3.8.36`` is no longer given the pre-release ``v3.8.36-alpha.1``.
        - A must-gather from which ``gather_olm`` wrote nothing, or that lacks a Subscription's
          CSV, no longer counts as having every operator.
        - A must-gather of a cluster with no ClusterExtensions can be complete, and
          its MachineHealthChecks count as read.
        - A plan and its ImageSetConfiguration have ``odf-dependencies``, which OpenShift
          Data Foundation needs from 4.18. The images of any dependency that is not
          installed yet are looked for in the mirror registry.
        - A plan has no command that changes a Subscription which Advanced Cluster
          Management or Argo CD manages. For Argo CD it names the field to change
          in Git.
        - An RPM with three numbers, such as ``3.5.5-1.git.0.el7``, counts as one
          build in every source. In a list or a registered result it was ignored,
          and as text it went with any 3.5.5.z image.
        - An operator's plan ends on the subscribed channel if it can, prefers the
          same family of channels, and never enters a candidate, preview, alpha or
          beta channel from a stable one. Each change of channel says why.
        - Automation Hub shows every page of the manual, and no longer lists a filter
          ``ocp_filters`` that does not exist. The pages are now directly in ``docs/``,
          and the README lists them.
        - The ``acks`` check names the acknowledgment for 4.9 on an early 4.8 cluster,
          which has no ``admin-acks`` yet.
        - The ``apis`` check no longer warns of an API that an earlier release removed,
          or that only OpenShift's own service accounts use.
        - The ``drains`` check blocks for a PodDisruptionBudget that reports ``SyncFailed``.
          It only warns for a CloudNativePG primary, as OpenShift Data Foundation
          has from 4.19, and waits for a rollout of OpenShift's own.
        - '``ansible-doc -t lookup`` shows the lookups on Ansible 2.4 to 2.6, where
          it used to crash.'
        - '``ocp_precise_version`` accepts the pin ``4.18.50`` where the images are
          tagged ``4.18.50-x86_64``, as oc-mirror tags them.'
        - '``ocp_updates`` gives the hops of a cluster that runs a build of its own,
          if ``arch`` is given or with ``waive=''path:image''``.'
        - ocp_upgrade_plan and preflight4.yml - between a hop and the repointing of
          a CatalogSource, operators are planned with the running release's catalog.
          The old one could lead to the advice to remove an operator.
        - ocp_upgrade_plan and preflight4.yml - with no hop left, a disconnected cluster's
          operators were planned as if it could pull from the internet.
        - ocp_upgrade_plan, preflight4.yml - a count that is written ``1.0`` is read
          as 1, and a PodDisruptionBudget whose status has no readable counts is under
          ``not_checked``. Both passed in silence.
        - ocp_upgrade_plan, preflight4.yml - a degraded machine config pool gets a
          warning when no hop is left and its nodes are up to date.
        - ocp_upgrade_plan, preflight4.yml - an operator with many channels no longer
          takes minutes to plan. The time follows the size of its package, and the
          steps are the same.
        - preflight.yml - it predicts two more stops of the stock role. One is for
          an RPM that is installed but no longer available, or that a containerized
          host of 3.6 or 3.7 lacks. The other is for the version that the role misreads
          from Origin's floating tag.
        - preflight4.yml - ``ocp_save`` no longer overwrites your own dump, graph
          or ``opm render`` output that has the path of one of its files.
        - preflight4.yml - a damaged ``.tar.xz`` or an archive of another kind, such
          as ``.tar.zst``, gets an error that names it and the cause. They gave a
          traceback or were called damaged YAML. A tarball's checksum is verified.
        - preflight4.yml - a package whose catalog is not mirrored yet is listed with
          every version. Its installed version as ``minVersion`` could empty the default
          channel, which aborts oc-mirror.
        - preflight4.yml - a report or a runbook that cannot be written no longer
          keeps the others from being written, which left an earlier run's verdict
          in them.
        - preflight4.yml - a run with ``--limit``, or one that cannot read a cluster,
          no longer takes that cluster's releases out of the ImageSetConfiguration
          that its runbook links to.
        - preflight4.yml - a runbook has oc-mirror's route whole, from mirroring to
          disk to the mirror sets, the signatures and the Update Service. It no longer
          applies a file that only ``oc adm release mirror`` writes, and a second
          run's signatures do not replace the first's.
        - preflight4.yml - a runbook that is replaced by an error is kept as ``HOST.md.previous``.
        - preflight4.yml - a runbook's ``--limit`` selects its own host even if the
          name has characters of a pattern, as ``default/api-east:6443/kube:admin``
          has.
        - preflight4.yml - a runbook's preflight commands accept only the gaps that
          the runbook lists. If the plan had any gap, as one from a must-gather does,
          they accepted all. Write such runbooks anew.
        - preflight4.yml - an unexpected fault while one cluster is planned is that
          cluster's ``error``, and the others are still planned.
        - preflight4.yml - oc-mirror copies exactly the planned releases. Each ImageSetConfiguration
          has one release channel, taken from the update graph, with one release or
          two that a recommended update joins. Before, oc-mirror could fail, add releases,
          or replace a release that only an EUS channel has. A cluster with its own
          OpenShift Update Service gets its running release too.
        - preflight4.yml - on a local connection, a relative ``KUBECONFIG``, ``ocp_kubeconfig``
          or ``ocp_oc`` is found from the folder in which Ansible is run. It was looked
          for only beside the playbook.
        - preflight4.yml - the operators that OpenShift Data Foundation manages are
          waited for after the step that updates odf-operator. A runbook waited for
          them first, and so for ever.
      major_changes:
        - adopt.yml - the edits only narrow the checks that the role already has,
          in fewer than 30 added lines. The role no longer guesses from the playbook's
          name what will be installed. That stopped good runs, such as one with ``--tags
          loadbalancer``, and let a real mismatch through from a wrapper playbook.
          Every build from 3.5 to 3.9 is now recognized.
        - ocp_upgrade_plan and preflight4.yml - a plan has ``steps``, all that is
          left to do in order. Each is one to ``run``, one to ``wait`` with, or ``manual``.
          Take the first and plan again, until none is left.
      minor_changes:
        - A Control Plane Only plan warns of OpenShift Virtualization's ``workloadUpdateMethods``,
          and its runbook empties and restores them.
        - A plan warns of Subscriptions to the default catalog ``redhat-marketplace``,
          which OpenShift 4.22 drops.
        - 'The filters read three more sources: the table of ``docker images``, which
          used to offer nothing, skopeo''s JSON, and the registered result of a loop.'
        - The manual has a page for AWX and Ansible Automation Platform, with playbooks
          that are tested under ansible-runner.
        - '``ocp_catalog`` has ``want=''status''``, which tells an operator that is
          up to date from one that is stranded.'
        - '``ocp_precise_version`` takes ``default``, which it gives in place of an
          error. That suits a task that must not fail.'
        - '``ocp_registry`` takes ``want=''exists''``, which gives true or false.
          ansible-core 2.19 and later refuse a ``when:`` that is not a boolean.'
        - ocp_upgrade_plan and preflight4.yml - the commands that pause a machine
          config pool or a MachineHealthCheck mark the pause. A pool that was paused
          without the mark, as by the commands of 1.3.0, is unpaused by a ``manual``
          step.
        - ocp_upgrade_plan, preflight4.yml - the waiver ``CHECK:not-checked`` accepts
          what that check could not see, and moves it to ``skipped``. It waives no
          finding.
        - preflight4.yml - ``ocp_hosts`` is the pattern of the hosts that are clusters,
          by default ``all``, so an inventory may have a bastion. With an empty inventory,
          ``ocp_hosts=localhost`` checks the cluster that ``oc`` or ``K8S_AUTH_HOST``
          names.
        - preflight4.yml - a runbook is the plan's steps, with ``oc wait`` in place
          of checks by eye, and is about half as long. Its preflight's variables are
          in ``HOST.preflight-vars.yml`` beside it, so keep that file with an approved
          copy. It says how many nodes reboot and where to look when a hop stalls,
          checks the cluster before pools are unpaused, and ends with a check that
          fails while nodes are pending.
        - preflight4.yml - every host whose verdict is in ``ocp_fail_on`` fails with
          its own cause, so the play recap and the junit callback show them all.
        - preflight4.yml - it leaves the fact ``ocp_plan_again``, a file for ``include_tasks``
          that reads the cluster again and renews ``ocp_plan``. The manual has a playbook
          that takes a plan's steps with it.
        - preflight4.yml - one task plans all clusters, so a fleet takes a fraction
          of the CPU time. The playbook now has three plays, and leaves no fact ``ocp_outcome``.
        - preflight4.yml - the console lists what is due in the order of the steps,
          and shows a cluster in the middle of a hop as ``updating``, with that hop's
          version. Its verdict is still ``blocked``.
        - preflight4.yml - the console, the text report and the runbook give many
          like warnings once, with a count. The plan's ``findings`` still has each.
        - preflight4.yml - the stat ``ocp_preflight`` has ``clusters``, with each
          host's ``verdict``, ``can_start`` and ``next_version``.
      release_summary: "An OpenShift 4 plan now lists its ``steps``, and a cluster\
        \ that was not fully checked fails the run. The edits to\nopenshift-ansible\
        \ are much smaller. Backups, reports and snapshots from earlier releases still\
        \ open.\n\nTake each of these steps that applies to you. The porting guide\
        \ below gives the reasons.\n\n**OpenShift 3**\n\n- Run ``adopt.yml`` again\
        \ on every adopted tree, before the next maintenance window. Until then its\
        \ role stops.\n- Run ``preflight.yml`` before the installer, and set the pins\
        \ that it names. The role no longer checks for missing\n  packages or derives\
        \ a tag with a suffix, and in some cases it stops again where the stock role\
        \ does.\n- Take any call of the ``ocp_installer`` lookup out of your own tasks.\n\
        \n**Filters and lookups**\n\n- Leave the ``*`` out of a pin such as ``-3.9.4*``\
        \ if you mean one version.\n- Give ``ocp_version_satisfies`` a precise version\
        \ if a bound lies within its release.\n- Under a Python 2 Ansible, install\
        \ PyYAML for ``python3`` to read YAML or write an ImageSetConfiguration.\n\
        \n**Gating an OpenShift 4 upgrade**\n\n- Gate on ``ocp_plan.can_start and\
        \ ocp_plan.ok``, never on the verdict, and unset ``ocp_cluster_file`` for\
        \ a gate.\n- Take the plan's ``steps``, such as pausing pools, before you\
        \ expect ``can_start``.\n- Resolve or waive what now blocks: an operator's\
        \ step that is due, a machine config pool that is still updating, and\n  a\
        \ fault on a cluster that has no hop left.\n- Give the plan everything that\
        \ ``not_checked`` names, or waive ``CHECK:not-checked``. A hosted cluster\
        \ needs\n  ``cluster:not-checked``, a must-gather ``drains:not-checked``,\
        \ and a disconnected cluster ``ocp_catalogs=true``.\n\n**Running preflight4.yml**\n\
        \n- With an empty inventory, set ``ocp_hosts=localhost``.\n- If ``K8S_AUTH_*``\
        \ is set for another purpose, set ``ocp_kubeconfig`` or ``ocp_context``.\n\
        - For a catalog's registry that mirrors no release, log in with podman or\
        \ set ``ocp_registry_auth_file``.\n- Replace a registry password, or a key\
        \ in an update service's URL, if a security fix below applies to you.\n- Keep\
        \ only a cluster's current objects in its folder. Every file is read, with\
        \ subfolders and ``.gz`` files.\n- Name a renamed snapshot itself in ``ocp_cluster_file``.\
        \ Keep other graphs and catalogs outside a saved run's folder.\n- Write your\
        \ runbooks anew, and run oc-mirror once for each ImageSetConfiguration.\n\
        - Correct input that is now refused: a value of ``-e`` that is cut at a space,\
        \ ``true`` as a path, a malformed waiver,\n  a mistyped version in ``among``,\
        \ or an object with the wrong API group."
      removed_features:
        - The terms of the ``ocp_installer`` lookup, which the earlier edits used.
          In a task of your own, use ``ocp_precise_version`` and ``ocp_hop_requires_rpm_check``
          instead.
      security_fixes:
        - On Ansible 2.9 and earlier, a lookup's result is now marked unsafe even
          if the lookup had to evaluate a templated variable. Text in it could have
          been taken for a template by a later task.
        - ocp_upgrade_plan, preflight4.yml - ``ocp_registry_password`` was sent to
          any registry that a CatalogSource names. Change the password if you have
          used it with ``ocp_catalogs=true`` on a cluster with catalogs that you do
          not trust.
        - ocp_upgrade_plan, preflight4.yml - the query of a URL that a cluster quotes,
          such as the key of an update service in ``RetrievedUpdates``, is masked
          in every message, runbook, report and fact. Only snapshots masked it. Replace
          such a key if you have shared a runbook or the output of ``-vvv``.
    fragments:
      - ansible-doc-2.4.yml
      - apis.yml
      - automation-hub.yml
      - awx-page.yml
      - breaks-of-1.3.0.yml
      - budgets.yml
      - catalog-one-release-behind.yml
      - catalog-status.yml
      - choosing-a-channel.yml
      - connected-with-a-mirror.yml
      - console-follows-the-steps.yml
      - counts-with-a-fraction.yml
      - degraded-pool-at-the-target.yml
      - disconnected-at-the-target.yml
      - disconnected-catalogs.yml
      - early-4.8.yml
      - every-failing-host.yml
      - every-saved-file.yml
      - exact-imagesets.yml
      - fail-on-incomplete.yml
      - false-is-no-path.yml
      - fleet-in-one-lookup.yml
      - floating-against-a-bound.yml
      - globs.yml
      - image-listings.yml
      - k8s-auth.yml
      - keys-in-urls.yml
      - lookup-stays-unsafe.yml
      - managed-subscriptions.yml
      - marketplace.yml
      - mistyped-among.yml
      - must-gather-evidence.yml
      - narrower-edits.yml
      - no-stale-outputs.yml
      - oc-mirror-route.yml
      - ocp-hosts.yml
      - odf-dependencies.yml
      - one-yaml-loader.yml
      - operator-search.yml
      - operator-steps-block.yml
      - own-build.yml
      - password-for-release-mirrors.yml
      - pins-of-only-numbers.yml
      - plan-again.yml
      - precise-version-default.yml
      - preflight-role-checks.yml
      - relative-kubeconfig.yml
      - replay-reads-its-own-run.yml
      - rhel-order.yml
      - runbook-from-the-steps.yml
      - runbook-gaps.yml
      - runbook-limit.yml
      - save-keeps-own-files.yml
      - saved-objects-start-nothing.yml
      - steps.yml
      - summary.yml
      - three-number-rpms.yml
      - unhealthy-at-the-target.yml
      - unrequested-objects.yml
      - updating-pools.yml
      - values-cut-at-a-space.yml
      - virtualization.yml
      - waivers.yml
      - want-exists.yml
      - warnings-with-a-count.yml
      - whole-packages.yml
      - wrong-api-group.yml
    release_date: '2027-01-02'
