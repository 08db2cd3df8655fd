---
- name: Set containerized version to configure if openshift_image_tag specified
  set_fact:
    openshift_version: "{{ openshift_image_tag.lstrip('v') }}"
  when: openshift_image_tag is defined and (openshift_version is not defined or openshift_image_tag.startswith('v' ~ openshift_version ~ '.'))

- name: Fall back on the release
  set_fact:
    openshift_version: "{{ openshift_release }}"
  when: openshift_release is defined and openshift_version is not defined

- name: Use the latest image if there is no version and no Docker to ask
  set_fact:
    openshift_version: latest
  when:
  - openshift_version is not defined
  - openshift_use_crio_only | default(false) | bool

- name: Lookup latest containerized version
  command: docker run {{ openshift_cli_image }}:latest
  register: cli_image_version
  when:
  - openshift_version is not defined
  - not openshift_use_crio_only

- set_fact:
    openshift_version: "{{ cli_image_version.stdout_lines[0][11:] }}"
  when: openshift_version is not defined

- name: Ask the registry which version the floating tag points to
  set_fact:
    l_ocp_image: "{{ lookup('ocp_registry', openshift_cli_image ~ ':' ~ (openshift_version | ocp_image_tag), want='details').tag }}"
  register: l_ocp_registry
  # The controller may have no access to the registry, and Docker is asked as well.
  ignore_errors: true
  when: openshift_version == 'latest' or openshift_version.count('.') == 1

- name: Set precise containerized version
  command: docker run {{ openshift_cli_image }}:v{{ openshift_version }}
  register: cli_image_version
  failed_when: cli_image_version.rc != 0 and l_ocp_registry.ansible_facts is not defined
  when:
  - openshift_version is defined
  - openshift_version.split('.') | length == 2
  - not openshift_use_crio_only

- name: Use the version that the registry reports
  set_fact:
    openshift_version: "{{ l_ocp_image | ocp_version }}"
  when: l_ocp_registry.ansible_facts is defined

# A tag moves in the registry but not on a host, so Docker's answer is the version that the host will run.
- name: Prefer the version that Docker reports
  set_fact:
    openshift_version: "{{ cli_image_version | ocp_version }}"
  when: cli_image_version.rc | default(1) == 0

- set_fact:
    openshift_version: "{{ openshift_version | oo_chomp_commit_offset }}"
