---
# Plans an OpenShift 4 upgrade from one EUS release to the next, and stops at the first hop that something blocks.
# With a cluster at hand, register `oc get -o json` or k8s_info as `cluster` instead. See docs/openshift4-preflight.md.
- name: An EUS upgrade from a mirror
  hosts: localhost
  gather_facts: false
  vars:
    channel: eus-4.18
    cluster:
      kind: ClusterVersion
      status:
        history:
          - { state: Completed, version: 4.16.20 }
    mirror_rules:
      kind: ImageDigestMirrorSet
      spec:
        imageDigestMirrors:
          - { source: quay.example.com/ocp-release, mirrors: ["{{ registry }}/openshift/release-images"] }
          - { source: quay.example.com/art-dev, mirrors: ["{{ registry }}/openshift/release"] }
          - { source: quay.io/openshift-release-dev/ocp-release, mirrors: ["{{ registry }}/openshift/release-images"] }
          - { source: quay.io/openshift-release-dev/ocp-v4.0-art-dev, mirrors: ["{{ registry }}/openshift/release"] }
  tasks:
    - name: Plan every hop
      set_fact:
        plan: "{{ lookup('ocp_upgrade_plan', channel | ocp_release, cluster=[cluster, mirror_rules], channel=channel) }}"

    - name: Compare the path with the newest version in the middle
      debug:
        msg:
          - "eus: from {{ plan.current }} along {{ channel }}"
          - "  newest:   via {{ middle }}, which has {{ onward | length }} recommended updates"
          - "  the pack: {{ plan.hops | map(attribute='version') | join(', then ') }}"
      vars:
        middle: "{{ lookup('ocp_updates', channel, target='4.17') }}"
        onward: "{{ query('ocp_updates', channel, current=middle, want='next') | rejectattr('risks') | list }}"

    - name: Stop if anything blocks
      fail:
        msg: "{{ item.message }}"
      loop: "{{ plan.findings | selectattr('blocks') | list }}"
