---
# Reads one cluster again, and renews its fact ocp_plan. It only reads, and writes no report.
# Include it by the fact ocp_plan_again, after preflight4.yml, whose variables it uses. See docs/openshift4-steps.md.
- name: Read the cluster with oc
  raw: "{{ lookup('ocp_playbook', 'preflight4', 'command_again') }}"
  register: ocp_gathered
  check_mode: false
  changed_when: false
  failed_when: false
  no_log: true

- name: Plan again
  set_fact:
    ocp_plan: "{{ lookup('ocp_playbook', 'preflight4', 'plan_again') }}"
    ocp_gathered: {}
