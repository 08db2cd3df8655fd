"""What openshift-ansible does, release by release. It is a model of the installer, whatever the pack's rules prefer.

Start from run.py and version_role.py. docs/lab.md tells how the model is verified against the real installer.
"""
