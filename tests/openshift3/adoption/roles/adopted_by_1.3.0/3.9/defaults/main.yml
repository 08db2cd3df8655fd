---
openshift_protect_installed_version: true
openshift_service_type: origin
openshift_use_crio_only: false
l_double_upgrade_cp_reset_version: false

# The package that this host gets, and whether this playbook is sure to install it.
# The ocp_* filters and lookups come from ansible-ocp-versions.
l_ocp_package: "{{ lookup('ocp_installer', 'package') }}"
