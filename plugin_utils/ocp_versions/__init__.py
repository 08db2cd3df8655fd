"""OpenShift version rules and a registry client. Nothing in here imports Ansible.

Every Ansible worker imports this package afresh, so it stays empty: import the module you need.
"""
