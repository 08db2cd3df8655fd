"""What each release of OpenShift 4 demands of a cluster that enters it. Start from table.py."""
