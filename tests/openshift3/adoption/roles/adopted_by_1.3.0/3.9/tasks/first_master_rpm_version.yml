---
# If this finds nothing, the tasks below go on as they always have.
- when:
  - openshift_version is defined or (openshift_release is defined and openshift_upgrade_target is not defined)
  - (openshift_version | default('') | string).count('.') < 2 or '*' in openshift_version
  block:
  # The excluders hide OpenShift's packages behind the exclude= line of yum.conf, so that line is cleared.
  - name: List the RPMs that a floating version or release allows
    command: >
      repoquery --plugins --quiet --show-duplicates --setopt=exclude= --qf '%{version}'
      "{{ openshift_service_type }}-{{ openshift_version | default('') or openshift_release | default('') }}*"
    register: l_ocp_rpms
    check_mode: false
    changed_when: false
    failed_when: false

  - name: Use the newest of those RPMs
    set_fact:
      openshift_version: "{{ l_ocp_rpms.stdout | ocp_available_versions | last }}"
    when: l_ocp_rpms.rc == 0 and l_ocp_rpms.stdout != ''

- name: Look for the RPM, unless the requested version is installed already
  include_tasks: check_available_rpms.yml
  when: >-
    openshift_version is not defined or openshift_version != openshift.common.version | default('')
    or not openshift_version.startswith(openshift_release | default(''))

- set_fact:
    openshift_version: "{{ rpm_results.results.versions.available_versions.0 }}"
  when: openshift_version is not defined or (l_double_upgrade_cp_reset_version and not openshift_version | ocp_is_precise)
