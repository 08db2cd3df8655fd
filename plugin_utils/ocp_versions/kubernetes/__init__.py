"""A cluster's Kubernetes objects, from whatever form a playbook has them in. Nothing here does I/O.

objects.py is the one reader, and cluster.py makes a typed value of what it has read.
"""
