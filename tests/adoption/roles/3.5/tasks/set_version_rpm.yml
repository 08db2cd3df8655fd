---
- name: Gather common package version
  command: >
    {{ repoquery_cmd }} origin
  register: common_version
  failed_when: false
  when: openshift_version is not defined

- set_fact:
    openshift_version: "{{ common_version.stdout }}"
  when: openshift_version is not defined
