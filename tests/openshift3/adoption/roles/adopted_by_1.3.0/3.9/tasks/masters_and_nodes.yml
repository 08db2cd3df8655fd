---
- when:
  - l_ocp_package.name != ''
  - openshift_version | ocp_hop_requires_rpm_check(
      target=l_double_upgrade_saved_release | default(none),
      containerized=openshift_is_containerized, atomic=openshift_is_atomic,
      already_installed=(openshift.common.version | default('') == openshift_version))
  block:
  # The excluders hide OpenShift's packages behind the exclude= line of yum.conf, so that line is cleared.
  - name: List the installed and available versions of the package that this host gets
    shell: >
      repoquery --installed --qf '%{version}-%{release}' {{ l_ocp_package.name | quote }} &&
      repoquery --plugins --quiet --show-duplicates --setopt=exclude=
      --qf '%{version}-%{release}' {{ l_ocp_package.name | quote }}
    register: l_ocp_rpms
    check_mode: false
    changed_when: false
    failed_when: false

  - when:
    - l_ocp_rpms.rc == 0
    - not (l_ocp_rpms | ocp_rpm_image_compatible(l_ocp_package.version))
    block:
    - name: Fail if the package is not available at the version that yum will be asked for
      fail:
        msg: >-
          {{ inventory_hostname }} can get {{ l_ocp_package.name }}
          {{ (l_ocp_rpms | ocp_available_versions | join(', ')) or 'in no version' }}.
          Make RPM {{ l_ocp_package.version }} available to this host, or pin a version that is available.
      when: l_ocp_package.required or not openshift_is_containerized | bool

    - name: Warn of a missing package that this playbook may not need
      debug:
        msg: >-
          WARNING: {{ l_ocp_package.name }} {{ l_ocp_package.version }} is not available to {{ inventory_hostname }}.
          A playbook that installs it there will fail.

- name: For an RPM install, abort when openshift_version is not in the requested release
  assert:
    that:
    - openshift_version.startswith(openshift_release) | bool
    msg: >-
      openshift_release is {{ openshift_release }}, but the first master has or is pinned to {{ openshift_version }}.
      Correct the inventory, or run the upgrade playbook.
  when:
  - not openshift_is_containerized | bool
  - openshift_release is defined
