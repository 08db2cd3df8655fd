"""Working out the edits that make openshift-ansible's openshift_version role use the pack. Nothing here writes."""
