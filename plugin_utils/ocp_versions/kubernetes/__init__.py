"""A cluster's Kubernetes objects, from whatever form a playbook has them in. Nothing here does I/O.

kinds            the kinds of object that the pack reads
inputs           the table of what the checks read: a kind, or a part of one
fields           reaching into an object whose fields may be missing
vendors          the table of what is particular to a product that runs on OpenShift
text             JSON or YAML text, as documents
small_yaml       the YAML that oc prints, read without PyYAML
queries          what a registered task asked for, which tells "none" from "not asked"
snapshot         objects with the requests that were answered, and the format that ocp_save writes
objects          the one reader: any of these forms, as objects by kind
cluster          a whole cluster as a typed value; cluster_version, nodes and csvs read its parts
"""
