"""The YAML that adoption adds to the role. Names in <angle brackets> differ between trees."""

DEFAULTS = """
# ansible-ocp-versions: this role's variables, as the ocp_* filters take them.
# On the middle hop of a double upgrade, openshift_upgrade_target is that hop and not the end of the run.
l_ocp_target: "{{ l_double_upgrade_saved_release | default(openshift_upgrade_target | default('')) }}"
l_ocp_installed: "{{ openshift.common.version | default('', true) }}"
l_ocp_protected: "{{ openshift_protect_installed_version | bool and l_ocp_installed != '' and l_ocp_given == '' }}"
l_ocp_migrating: "{{ etcd_migration_in_progress is defined or etcd_migration_completed is defined }}"
l_ocp_request: "{{ l_ocp_given or openshift_release | default('') }}"
l_ocp_rules:
  image_tag: "{{ openshift_image_tag | default('') }}"
  pkg_version: "{{ openshift_pkg_version | default('') }}"
  hop_versions: "{{ ocp_hop_versions | default([]) }}"
  containerized: "{{ <containerized> }}"
  # A node upgrade protects the version that the masters run, so it is decided like a scale-up.
  installed: "{{ l_ocp_installed if l_ocp_protected or l_ocp_target else '' }}"
  target: "{{ '' if l_ocp_protected else l_ocp_target }}"
l_ocp_decision: "{{ l_ocp_request | ocp_version_decision(**l_ocp_rules) }}"
l_ocp_floating: "{{ openshift_version | default('') or l_ocp_request or l_ocp_rules.pkg_version or l_image_tag | default('latest') }}"
# Every host pulls the tag that the first master settled on, which may be a rebuild or a pre-release.
l_ocp_first_tag: "{{ hostvars[groups.oo_first_master | default([inventory_hostname]) | first].l_ocp_tag | default('') }}"
l_ocp_image_tag: "{{ l_ocp_first_tag if l_ocp_first_tag and l_ocp_first_tag | ocp_version == openshift_version else 'v' ~ openshift_version }}"

l_ocp_any_excluder: "{{ openshift_enable_excluders | default(enable_excluders | default(true)) }}"
l_ocp_excluders: >-
  {{ openshift_enable_openshift_excluder | default(enable_openshift_excluder | default(l_ocp_any_excluder)) | bool
  or openshift_enable_docker_excluder | default(enable_docker_excluder | default(l_ocp_any_excluder)) | bool }}
l_ocp_rpm_check: >-
  {{ not l_ocp_migrating and openshift_version | ocp_hop_requires_rpm_check(l_ocp_target,
  containerized=<containerized>, atomic=<atomic>, excluders=l_ocp_excluders) }}
l_ocp_rpm_wanted: "{{ openshift_pkg_version if openshift_pkg_version | default('') | ocp_is_precise else openshift_version }}"
# An upgrade installs a containerized host's excluders by release, before any version is resolved.
l_ocp_rpm_level: "{{ 'release' if l_ocp_target and <containerized> | bool else 'version' }}"
l_ocp_rpms: "{{ rpm_results | ocp_available_versions(openshift_version | ocp_release) | join(', ') or '(none in this release)' }}"
l_ocp_rpm_remedy: "Make RPM {{ l_ocp_rpm_wanted | ocp_version }} available to this host, or pin a version that has both."
"""

LET_A_PIN_SETTLE = """\
- name: Note the version that was given, before this role's facts replace it
  set_fact:
    l_ocp_given: "{{ openshift_version | default('') or (l_ocp_installed if l_ocp_migrating else '') }}"

- name: Leave a precise version as it is
  set_fact:
    l_ocp_settled: "{{ l_ocp_given | ocp_is_precise }}"

- name: Let a pin or the installed version settle a floating one
  set_fact:
    openshift_version: "{{ l_ocp_decision.version }}"
    l_ocp_tag: "{{ l_ocp_decision.image_tag if l_ocp_decision.decided_by == 'hop_versions' else '' }}"
    l_ocp_settled: true
  when: not l_ocp_settled and l_ocp_decision.version is not none
"""

ASK_THE_REGISTRY = """\
- name: Ask the registry which version the floating tag points to (if it cannot tell, Docker is asked)
  set_fact:
    openshift_version: "{{ lookup('ocp_registry', <image> ~ ':' ~ l_ocp_floating | ocp_image_tag, want='details').tag }}"
  register: l_ocp_registry
  ignore_errors: true
  when: not openshift_version | default('') | ocp_is_precise
"""

HOLD_TO_THE_REQUEST = """\
- name: Stop if the version is still floating
  fail:
    msg: >-
      {{ l_ocp_floating }} is a floating version, and neither a pin, the registry nor Docker has settled it.
      Set openshift_image_tag to a precise tag, or fix this: {{ l_ocp_registry.msg | default('') }}
  when: not openshift_version | default('') | ocp_is_precise

- name: Hold the image's version to the request and the pins
  set_fact:
    openshift_version: "{{ l_ocp_request | ocp_precise_version(images=openshift_version, **l_ocp_rules) }}"
    l_ocp_tag: "{{ openshift_version | ocp_image_tag }}"
  when: not l_ocp_settled
"""

QUERY = """\
repoquery:
  name: "{{ <service> }}"
  ignore_excluders: true
  show_duplicates: true"""

CHOOSE_THE_RPM = 'openshift_version: "{{ l_ocp_request | ocp_precise_version(rpms=rpm_results, **l_ocp_rules) }}"'
RPM_DIFFERS = "not rpm_results | ocp_rpm_image_compatible(l_ocp_rpm_wanted, level=l_ocp_rpm_level)"

CHECK_THE_RPM = (
    """\
- when:
  # Other hosts may have no OpenShift repository.
  - inventory_hostname in groups.oo_masters_to_config | default([inventory_hostname]) + groups.oo_nodes_to_config | default([inventory_hostname])
  - l_ocp_rpm_check | bool
  block:
  - name: List the RPMs on offer
    repoquery:
      name: "{{ <service> }}"
      ignore_excluders: true
      show_duplicates: true
    register: rpm_results

  - name: Stop if no RPM goes with the version
    fail:
      msg: "The repositories offer {{ l_ocp_rpms }}, which does not go with {{ openshift_version }}. {{ l_ocp_rpm_remedy }}"
    when: """
    + RPM_DIFFERS
    + "\n"
)

CHECK_THE_FIRST_MASTER = """
# Playbooks that install no OpenShift RPM, such as the one for logging, check no host.
- name: Check the first master's RPMs too
  include_tasks: masters_and_nodes.yml
  when: l_openshift_version_check_hosts | default('') != 'all:!all'
"""
