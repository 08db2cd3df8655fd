"""OpenShift 4, which updates itself. docs/architecture.md tells how its folders build on each other."""
