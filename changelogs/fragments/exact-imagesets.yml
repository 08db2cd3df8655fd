bugfixes:
  - >-
    preflight4.yml - oc-mirror copies exactly the planned releases. Each ImageSetConfiguration has one release
    channel, taken from the update graph, with one release or two that a recommended update joins. Before, oc-mirror
    could fail, add releases, or replace a release that only an EUS channel has. A cluster with its own OpenShift
    Update Service gets its running release too.
breaking_changes:
  - >-
    preflight4.yml - a mirror registry can get several ImageSetConfigurations. Run oc-mirror once for
    ``imageset-NAME.yaml`` and once for each ``imageset-NAME-2.yaml`` and so on, and do not merge their release
    channels.
