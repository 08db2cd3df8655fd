minor_changes:
  - >-
    preflight4.yml - ``ocp_hosts`` is the pattern of the hosts that are clusters, by default ``all``, so an
    inventory may have a bastion. With an empty inventory, ``ocp_hosts=localhost`` checks the cluster that ``oc`` or
    ``K8S_AUTH_HOST`` names.
