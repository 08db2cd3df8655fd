"""The values that a playbook passes, in any form that it has them in. Nothing here does I/O.

arguments        flags, lists and paths, as inventories spell them
inventory        openshift-ansible's variables that have more than one name
version_input    any value that stands for one version
version_request  the arguments of ocp_precise_version
offers           any value that lists what a repository or a registry has
tool_output      the version in what oc prints, or in a ClusterVersion
yum_output       the packages that yum and rpm print over several lines
image_listings   the tags that docker images and skopeo list
lookup_results   the version and the image in the results of the pack's own lookups
"""
