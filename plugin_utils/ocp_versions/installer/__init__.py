"""What openshift-ansible does, release by release."""
