---
openshift_protect_installed_version: true

# The package that this host gets, and whether this playbook is sure to install it.
# The ocp_* filters and lookups come from ansible-ocp-versions.
l_ocp_package: "{{ lookup('ocp_installer', 'package') }}"
