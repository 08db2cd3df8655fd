---
- set_fact:
    is_containerized: "{{ openshift.common.is_containerized }}"
    is_atomic: "{{ openshift.common.is_atomic }}"

# What is installed comes first — even a floating value.
- name: Use openshift.common.version fact
  set_fact:
    openshift_version: "{{ openshift.common.version }}"
  when: openshift_protect_installed_version | bool and openshift_version is not defined and 'version' in openshift.common

- include: set_version_rpm.yml
  when: not is_containerized

- include: set_version_containerized.yml
  when: is_containerized

# At this point we know the version.
- set_fact:
    openshift_image_tag: "{{ lookup('ocp_installer', 'image_tag') }}"
  when: openshift_image_tag is not defined

- set_fact:
    openshift_pkg_version: -{{ openshift_version }}
  when: openshift_pkg_version is not defined

- when:
  - l_ocp_package.name != ''
  - openshift_version | ocp_hop_requires_rpm_check(
      containerized=is_containerized, atomic=openshift.common.is_atomic,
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
      when: l_ocp_package.required

    - name: Warn of a missing package that this playbook may not need
      debug:
        msg: >-
          WARNING: {{ l_ocp_package.name }} {{ l_ocp_package.version }} is not available to {{ inventory_hostname }}.
          A playbook that installs it there will fail.

- name: Warn of a pin or a tag that does not match openshift_version
  set_fact:
    l_ocp_warnings: "{{ lookup('ocp_installer', 'warnings') }}"

- fail:
    msg: Wrong release
  when: openshift_release is defined and not openshift_version.startswith(openshift_release) | bool
