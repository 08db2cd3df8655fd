---
- command: mktemp
  register: yum_conf_temp_file

# If this finds nothing, the tasks below go on as they always have.
- when:
  - openshift_version is defined or (openshift_release is defined and openshift_upgrade_target is not defined)
  - (openshift_version | default('') | string).count('.') < 2 or '*' in openshift_version
  block:
  # The excluders hide OpenShift's packages behind the exclude= line of yum.conf, so that line is cleared.
  - name: List the RPMs that a floating version or release allows
    command: >
      repoquery --plugins --quiet --show-duplicates --setopt=exclude= --qf '%{version}'
      "{{ openshift.common.service_type }}-{{ openshift_version | default('') or openshift_release | default('') }}*"
    register: l_ocp_rpms
    check_mode: false
    changed_when: false
    failed_when: false

  - name: Use the newest of those RPMs
    set_fact:
      openshift_version: "{{ l_ocp_rpms.stdout | ocp_available_versions | last }}"
    when: l_ocp_rpms.rc == 0 and l_ocp_rpms.stdout != ''

- name: Gather common package version
  command: >
    {{ repoquery_cmd }} --config {{ yum_conf_temp_file.stdout }} origin
  register: common_version
  failed_when: false
  when: openshift_version is not defined

- set_fact:
    openshift_version: "{{ common_version.stdout }}"
  when: openshift_version is not defined
