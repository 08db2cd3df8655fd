---
# What is installed comes first — even a floating value.
- name: Use openshift.common.version fact
  set_fact:
    openshift_version: "{{ openshift.common.version }}"
  when: openshift_protect_installed_version | bool and openshift_version is not defined and 'version' in openshift.common

- name: Use the version that ocp_hop_versions pins for the first half of a double upgrade
  set_fact:
    openshift_version: "{{ l_ocp_hop.version or openshift_version }}"
  vars:
    l_ocp_hop: "{{ openshift_version | ocp_version_decision(hop_versions=ocp_hop_versions, target=l_double_upgrade_saved_release) }}"
  when:
  - ocp_hop_versions is defined
  - l_double_upgrade_cp_reset_version

- include_tasks: "first_master_{{ 'containerized' if openshift_is_containerized else 'rpm' }}_version.yml"

- set_fact:
    openshift_pkg_version: "-{{ openshift_version }}"
  when: l_double_upgrade_cp_reset_version or openshift_pkg_version is not defined

- set_fact:
    openshift_image_tag: "{{ lookup('ocp_installer', 'image_tag') }}"
  when: l_double_upgrade_cp_reset_version or openshift_image_tag is not defined

- name: Warn of a pin or a tag that does not match openshift_version
  set_fact:
    l_ocp_warnings: "{{ lookup('ocp_installer', 'warnings') }}"

- name: Check the first master too, if this playbook installs a package on it
  include_tasks: masters_and_nodes.yml
  when: l_ocp_package.required
