"""Whether a cluster can be upgraded. plan.py finds the hops, surveys the operators, and runs every check."""
