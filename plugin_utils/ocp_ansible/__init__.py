"""The adapter between Ansible and the core. Python 2.7 and 3 both run it, so it is thin and uses type comments."""
