---
# Plans an OpenShift 4 upgrade from one EUS release to the next, and checks an oc-mirror mirror for every hop.
# With a cluster at hand, register k8s_info for the kind ClusterVersion as `cluster` instead.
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
    hops: "{{ query('ocp_updates', channel, current=cluster, want='path') }}"
  tasks:
    - name: Compare the path with the newest version in the middle
      debug:
        msg:
          - "eus: from {{ cluster | ocp_version }} along {{ channel }}"
          - "  newest:   by way of {{ middle }}, from which {{ onward | length }} recommended moves lead on"
          - "  the pack: {{ hops | map(attribute='version') | join(', then ') }}"
      vars:
        middle: "{{ lookup('ocp_updates', channel, target='4.17') }}"
        onward: "{{ query('ocp_updates', channel, current=middle, want='next') | rejectattr('risks') | list }}"

    - name: Stop if the mirror lacks a component of a hop
      fail:
        msg: The mirror lacks {{ missing | join(', ') }} of {{ item.version }}.
      loop: "{{ hops }}"
      vars:
        release: "{{ item.image | regex_replace('^[^@]+', registry ~ '/openshift/release-images') }}"
        components: "{{ query('ocp_registry', release, want='components') }}"
        mirrored: "{{ components | map(attribute='image') | map('regex_replace', '^[^@]+', registry ~ '/openshift/release') | list }}"
        digests: "{{ query('ocp_registry', mirrored, on_missing='ignore') }}"
        missing: "{{ components | map(attribute='name') | zip(digests) | rejectattr('1') | map('first') | list }}"
      when: missing | length > 0
