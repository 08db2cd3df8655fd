"""A cluster's Kubernetes objects, from whatever form a playbook has them in. Nothing here does I/O.

kinds            the kinds of object that the pack reads
fields           reaching into an object whose fields may be missing
text             JSON or YAML text, as documents
queries          what a registered task asked for, which tells "none" from "not asked"
objects          the one reader: any of these forms, as objects by kind
cluster          a whole cluster as a typed value; cluster_version and nodes read its parts
"""
