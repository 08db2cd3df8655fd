- when: not openshift_version | ocp_is_precise and (openshift_version != openshift.common.version | default('') or <containerized> | bool and openshift_upgrade_target is not defined)
  ignore_errors: true  # With no answer, the version stays floating.
  block:
  - name: Ask the registry which version the floating tag of a containerized host points to
    set_fact:
      l_ocp_tag: "{{ lookup('ocp_registry', <image> ~ ':' ~ openshift_version | ocp_image_tag, want='details').tag if <containerized> | bool else '' }}"
  - name: List the versions that this host can install
    <list the rpms>
    register: l_ocp_rpms
    when: l_ocp_tag is defined and (l_ocp_tag or openshift_version) | ocp_hop_requires_rpm_check(<target>containerized=<containerized>, atomic=<atomic>, excluders=<excluders>)
  - name: Use the precise version, if this host can get its RPMs or installs none
    set_fact:
      openshift_version: "{{ openshift_version | ocp_precise_version(images=l_ocp_tag or none, rpms=l_ocp_rpms, default=openshift_version) }}"
    when: l_ocp_tag is defined and '-' not in l_ocp_tag  # This role cannot derive a tag such as v3.7.0-rc.0.
