"""preflight.yml: what the installer will do with each host of an inventory at each hop.

The playbook calls steps.py, and plan.py puts the rest together. installer/ is the model that it asks.
"""
