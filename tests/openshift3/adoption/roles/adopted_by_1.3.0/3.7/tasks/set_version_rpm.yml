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
      "{{ openshift.common.service_type }}-{{ openshift_version | default('') or openshift_release | default('') }}*"
    register: l_ocp_rpms
    check_mode: false
    changed_when: false
    failed_when: false

  - name: Use the newest of those RPMs
    set_fact:
      openshift_version: "{{ l_ocp_rpms.stdout | ocp_available_versions | last }}"
    when: l_ocp_rpms.rc == 0 and l_ocp_rpms.stdout != ''

- block:
  - repoquery:
      name: origin
      ignore_excluders: true
    register: rpm_results

  - set_fact:
      openshift_version: "{{ rpm_results.results.versions.available_versions.0 }}"
  when: openshift_version is not defined
