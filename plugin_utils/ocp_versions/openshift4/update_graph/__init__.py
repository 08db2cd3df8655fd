"""OpenShift 4's update graph: source.py fetches one, and planner.py finds the paths through it."""
