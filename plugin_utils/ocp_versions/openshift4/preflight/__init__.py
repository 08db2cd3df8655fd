"""preflight4.yml: a plan for each OpenShift 4 cluster of an inventory, and a summary of them all.

steps        what the playbook calls
host         what each host's own task reads for its plan
planning     one cluster, from its variables to its outcome
fleet        the step that plans them all and writes everything
inventory    which hosts are clusters, and whether the inventory could be read
login        the oc command that names a host's cluster
k8s_auth     the cluster that the K8S_AUTH_* environment variables name
gather       the command that reads a cluster with oc, and what it printed; gather.sh is its script
console      a line for each cluster, and details where there is something to do
details      one plan's findings as plain text
reports      the JSON report and the text report
"""
