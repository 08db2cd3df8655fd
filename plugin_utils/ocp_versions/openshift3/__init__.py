"""OpenShift 3, which openshift-ansible installs and upgrades."""
