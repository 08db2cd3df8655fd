---
# The three reports before and after adoption, and an adopted install on each release's tip. The keys of a world:
#
#   tree, ansible, playbook: A tag or branch, its Ansible, and the playbook to run.
#   first: A playbook to run to its end before that one, such as `prerequisites.yml`.
#   args, wrapped: More words for `ansible-playbook`, such as `--tags`; and whether a playbook of the user's own
#     includes the installer's.
#   adopt: Run `adopt.yml` first, and name the pack's folders.
#   until: The run ends at the first play or task whose name holds this. A `|` separates alternatives, and `$` is
#     the name's end. Without it, the run goes to the end, with only the tasks about versions.
#   groups, vars: The inventory.
#   rpms, missing, docker: The versions available, oldest first; globs of RPMs that are not; and docker's version.
#   has, offers: For docker, etcd, openvswitch or another package: the version that is installed or null, and the
#     list of versions available.
#   installed, atomic, files: What the existing hosts run, whether they are Atomic, and files to put on them.
#   images, absent: The tags that every repository has, with `=` joining those of one image; and globs of `name:tag`
#     that are missing.
#   pulled: The version of a tag that the hosts hold already, where the registry's has moved on.
#   hosts: One host's own `vars`, `rpms`, `missing`, `has`, `offers`, `installed`, `atomic` or `files`.
#   then: What must happen: words of a failure, or hosts with their version, image tag and perhaps package pin.
hop: &hop
  tree: openshift-ansible-3.9.27-1
  ansible: "2.4"
  playbook: playbooks/byo/openshift-cluster/upgrades/v3_9/upgrade_control_plane.yml
  until: Flag pre-upgrade checks complete
  groups: {masters: [m1, m2], etcd: [m1], nodes: [m1, m2]}
  vars: {containerized: true}
  installed: 3.7.44
  rpms: [3.7.44, 3.8.37, 3.9.27]
  images: [v3.8.36=v3.8, v3.8.37, v3.9.27=v3.9]
  files:
    /etc/origin/master/master-config.yaml: "kubernetesMasterConfig: {apiServerArguments: {storage-backend: [etcd3]}}"
  then: OCP rpm version 3.8.37 is different from OCP image version 3.8.36
hop-adopted:
  <<: *hop
  adopt: true
  then: {m1: [3.8.36, v3.8.36], m2: [3.8.36, v3.8.36]}
hop-adopted-rpm-masters-without-3.8:
  <<: *hop
  adopt: true
  vars: {}
  rpms: [3.7.44, 3.9.27]
  then: atomic-openshift-3.8*
hop-adopted-containerized-without-3.8:
  <<: *hop
  adopt: true
  rpms: [3.7.44, 3.9.27]
  then: {m2: [3.8.36, v3.8.36]}
hop-adopted-rpm-masters-pinned: &pinned-hop
  <<: *hop
  adopt: true
  vars: {ocp_hop_versions: [v3.8.36]}
  rpms: [3.7.44, 3.8.36, 3.8.37, 3.9.27]
  then: {m2: [3.8.36, v3.8.36, "-3.8.36"]}
hop-adopted-with-an-unreadable-pin:
  <<: *pinned-hop
  vars: {ocp_hop_versions: banana}
  then: {m2: [3.8.37, v3.8.37, "-3.8.37"]}

crio: &crio
  tree: openshift-ansible-3.7.0-0.126.6
  ansible: "2.3"
  playbook: playbooks/byo/config.yml
  until: Configure etcd
  groups: {masters: [m1], etcd: [m1], nodes: [m1]}
  vars: {containerized: true, openshift_release: v3.7, openshift_use_crio: true}
  rpms: [3.7.0-0.126.6.git.0.a60fe67.el7]
  images: [v3.7.0-0.126.6=v3.7=v3.7.0]
  then: OCP rpm version 3.7.0 is different from OCP image version 3.7
crio-adopted: &crio-adopted
  <<: *crio
  adopt: true
  then: {m1: [3.7.0, v3.7.0]}
crio-adopted-real-mismatch:
  <<: *crio-adopted
  wrapped: true
  rpms: [3.7.1]
  then: OCP rpm version 3.7.1 is different
crio-adopted-with-no-answer:
  <<: *crio-adopted
  images: [v3.7]
  then: {m1: ["3.7", v3.7, "-3.7"]}
crio-adopted-pre-release:
  <<: *crio-adopted
  images: [v3.7.0-0.126.6=v3.7]
  then: {m1: ["3.7", v3.7, "-3.7"]}
crio-adopted-floating-pin-without-its-rpm:
  <<: *crio-adopted
  vars: {containerized: true, openshift_image_tag: v3.7, openshift_use_crio: true}
  rpms: [3.7.1]
  then: {m1: ["3.7", v3.7, "-3.7"]}
crio-adopted-3.9-real-mismatch:
  <<: *crio-adopted
  tree: openshift-ansible-3.9.27-1
  ansible: "2.4"
  playbook: playbooks/deploy_cluster.yml
  until: Health Check Checkpoint Start
  groups: {masters: [m1], etcd: [m1], nodes: [m1, n1]}
  vars: {containerized: true, openshift_release: v3.9, openshift_use_crio: true, openshift_use_crio_only: true}
  rpms: [3.9.27]
  images: [v3.9.14=v3.9]
  then: OCP rpm version 3.9.27 is different

scaleup: &scaleup
  tree: openshift-ansible-3.5.83-1
  ansible: "2.2"
  playbook: playbooks/byo/openshift-node/scaleup.yml
  until: Gather and set facts for node hosts
  groups: {masters: [m1], etcd: [m1], nodes: [m1], new_nodes: [n1]}
  vars: {containerized: true, openshift_image_tag: v3.5.5.27}
  installed: 3.5.5.27
  hosts: {n1: {installed: "3.5"}}
  rpms: [3.5.5.27]
  images: [v3.5.5.27, v3.5.5.28=v3.5]
  then: excluder-3.5.5.28
scaleup-adopted:
  <<: *scaleup
  adopt: true
  then: {n1: [3.5.5.27, v3.5.5.27]}

install-1.5-rpm: &tip-1_5
  tree: release-1.5
  ansible: "2.2"
  adopt: true
  playbook: playbooks/byo/config.yml
  until: Configure etcd
  groups: {masters: [m1], etcd: [m1], nodes: [m1, n1]}
  vars: {openshift_release: v3.5}
  rpms: [3.5.5.9, 3.5.5.27, 3.5.5.28]
  images: [v3.5.5.27=v3.5, v3.5.5.28]
  then: {m1: [3.5.5.28, v3.5.5.28], n1: [3.5.5.28, v3.5.5.28]}
install-1.5-containerized:
  <<: *tip-1_5
  vars: {openshift_release: v3.5, containerized: true}
  then: {m1: [3.5.5.27, v3.5.5.27], n1: [3.5.5.27, v3.5.5.27]}

install-3.6-rpm: &tip-3_6
  <<: *tip-1_5
  tree: release-3.6
  ansible: "2.3"
  vars: {openshift_release: v3.6}
  rpms: [3.6.173.0.96, 3.6.173.0.117]
  images: [v3.6.173.0.96=v3.6, v3.6.173.0.117]
  then: {m1: [3.6.173.0.117, v3.6.173.0.117], n1: [3.6.173.0.117, v3.6.173.0.117]}
install-3.6-containerized:
  <<: *tip-3_6
  vars: {openshift_release: v3.6, containerized: true}
  then: OCP rpm version 3.6.173.0.117 is different from OCP image version 3.6.173.0.96

install-3.7-rpm: &tip-3_7
  <<: *tip-1_5
  tree: release-3.7
  until: etcd Install Checkpoint Start
  ansible: "2.4"
  vars: {openshift_release: v3.7}
  rpms: [3.7.9, 3.7.44]
  images: [v3.7.9=v3.7, v3.7.44]
  then: {m1: [3.7.44, v3.7.44], n1: [3.7.44, v3.7.44]}
install-3.7-containerized:
  <<: *tip-3_7
  vars: {openshift_release: v3.7, containerized: true}
  rpms: [3.7.9]
  then: {m1: [3.7.9, v3.7.9], n1: [3.7.9, v3.7.9]}

install-3.9-rpm: &tip-3_9
  <<: *tip-1_5
  tree: release-3.9
  ansible: "2.6"
  playbook: playbooks/deploy_cluster.yml
  until: Health Check Checkpoint Start
  docker: 1.13.1
  vars: {openshift_release: v3.9}
  rpms: [3.9.14, 3.9.27]
  images: [v3.9.14=v3.9, v3.9.27]
  then: {m1: [3.9.27, v3.9.27], n1: [3.9.27, v3.9.27]}
install-3.9-containerized:
  <<: *tip-3_9
  vars: {openshift_release: v3.9, containerized: true}
  then: {m1: [3.9.14, v3.9.14], n1: [3.9.14, v3.9.14]}

# Clusters that already run, with a mirror that keeps only the newest RPMs or with a forgotten pin.
certificates: &newest-only
  tree: openshift-ansible-3.7.52-1
  ansible: "2.4"
  adopt: true
  playbook: playbooks/byo/openshift-cluster/redeploy-certificates.yml
  groups: {masters: [m1], etcd: [m1], nodes: [m1]}
  vars: {openshift_release: v3.7}
  installed: 3.7.23
  rpms: [3.7.52]
  images: [v3.7.23, v3.7.52=v3.7=latest]
  then: {m1: [3.7.23, v3.7.23, "-3.7.23"]}
new-node-without-its-rpm:
  <<: *newest-only
  playbook: playbooks/byo/openshift-node/scaleup.yml
  groups: {masters: [m1], etcd: [m1], nodes: [m1], new_nodes: [n1]}
  then: excluder-3.7.23
floating-tag-has-moved:
  <<: *newest-only
  vars: {openshift_release: v3.7, containerized: true, openshift_image_tag: v3.7}
  installed: "3.7"
  pulled: {v3.7: v3.7.23}
  then: {m1: [3.7.23, v3.7, "-3.7.23"]}
base-package-with-a-stale-tag:
  <<: *newest-only
  tree: openshift-ansible-3.7.0-0.126.6
  ansible: "2.3"
  playbook: playbooks/byo/config.yml
  vars: {openshift_release: v3.7, openshift_image_tag: v3.7.9}
  then: {m1: [3.7.23, v3.7.9, "-3.7.23"]}
stale-tag: &stale-tag
  tree: openshift-ansible-3.9.60-1
  ansible: "2.4"
  adopt: true
  playbook: playbooks/openshift-node/scaleup.yml
  groups: {masters: [m1], etcd: [m1], nodes: [m1], new_nodes: [n1]}
  vars: {openshift_release: v3.9, openshift_image_tag: v3.9.14}
  installed: 3.9.60
  rpms: [3.9.14, 3.9.60]
  docker: 1.13.1
  images: [v3.9.14, v3.9.60=v3.9=latest]
  then: {n1: [3.9.60, v3.9.14, "-3.9.60"]}
install-in-place-of-an-upgrade:
  <<: *stale-tag
  playbook: playbooks/deploy_cluster.yml
  groups: {masters: [m1], etcd: [m1], nodes: [m1]}
  vars: {openshift_release: v3.9}
  installed: 3.7.44
  then: Package 'atomic-openshift-3.7.44*' not found

# A missing RPM stops no playbook that does not install it.
masters-window:
  <<: *newest-only
  tree: release-1.5
  ansible: "2.2"
  playbook: playbooks/byo/openshift-cluster/upgrades/v3_5/upgrade_control_plane.yml
  groups: {masters: [m1], etcd: [m1], nodes: [m1, n1]}
  vars: {openshift_release: v3.5}
  installed: 3.4.1.44
  rpms: [3.4.1.44, 3.5.5.31]
  hosts: {n1: {rpms: [3.4.1.44]}}
  then: {m1: [3.5.5.31, v3.5.5.31, "-3.5.5.31"]}
empty-node-during-maintenance:
  <<: *newest-only
  groups: {masters: [m1], etcd: [m1], nodes: [m1], new_nodes: [n1]}
  playbook: playbooks/byo/openshift-cluster/openshift-metrics.yml
  then: {n1: [3.7.23, v3.7.23, "-3.7.23"]}

# The 3.9 builds that compare every other host's newest RPM with the version.
older-pin: &early-3_9
  <<: *stale-tag
  tree: openshift-ansible-3.9.27-1
  vars: {containerized: true, openshift_image_tag: v3.9.14}
  installed: "3.9"
  rpms: [3.9.14, 3.9.27]
  images: [v3.9.14, v3.9.27=v3.9]
  then: {n1: [3.9.14, v3.9.14, "-3.9.14"]}
another-release-is-installed:
  <<: *early-3_9
  playbook: playbooks/deploy_cluster.yml
  groups: {masters: [m1], etcd: [m1], nodes: [m1, n1]}
  vars: {openshift_release: v3.9}
  installed: 3.7.44
  rpms: [3.7.44, 3.9.27]
  then: OCP rpm version 3.9.27 is different from OCP image version 3.7.44

# The second maintenance window of a CRI-O cluster whose masters run the floating tag. The playbook compares it as a string.
nodes-window-on-a-floating-tag: &nodes-window
  <<: *stale-tag
  tree: openshift-ansible-3.9.27-1
  playbook: playbooks/byo/openshift-cluster/upgrades/v3_9/upgrade_nodes.yml
  until: Verify upgrade targets
  groups: {masters: [m1], etcd: [m1], nodes: [m1, n1]}
  vars: {openshift_release: v3.9, openshift_use_crio: true, openshift_use_crio_only: true}
  atomic: true
  installed: "3.9"
  hosts: {n1: {installed: "3.7"}}
  files:
    /etc/origin/master/master-config.yaml: "kubernetesMasterConfig: {apiServerArguments: {storage-backend: [etcd3]}}"
  then: {n1: ["3.9", v3.9, "-3.9"]}
nodes-window-on-a-floating-tag-pinned:
  <<: *nodes-window
  vars: {openshift_release: v3.9, openshift_use_crio: true, openshift_use_crio_only: true, openshift_image_tag: v3.9.14}
  then: {n1: ["3.9", v3.9.14, "-3.9"]}
