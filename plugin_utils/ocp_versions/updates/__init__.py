"""OpenShift 4's update graph.

lookup   the ocp_updates lookup
source   fetching a channel's graph from a service or a file, once for the run
graph    its JSON, checked and turned into releases and moves
planner  which version to go to, and by which hops
semver   the order of the graph's versions
"""
