"""preflight4.yml: a plan for each OpenShift 4 cluster of an inventory, and a summary of them all.

steps        what the playbook calls
planning     the steps that each host takes alone
fleet        the step that puts their plans together
facts        ocp_plan and ocp_oc_command, for later plays
inventory    whether the inventory that was given could be read
login        the oc command that names a host's cluster
k8s_auth     the cluster that the K8S_AUTH_* environment variables name
gather       the command that reads a cluster with oc, and what it printed; gather.sh is its script
outcome      one cluster's plan, as it waits in a fact for the others
console      a line for each cluster, and details where there is something to do
details      one plan's findings as plain text
reports      the JSON report and the text report
runbooks     gathers what the runbooks need, and has them written
"""
