"""preflight4.yml: a plan for each OpenShift 4 cluster of an inventory, and a summary of them all.

The playbook calls steps.py. Each host's task runs the command of gather.py, and fleet.py then plans them all.
"""
