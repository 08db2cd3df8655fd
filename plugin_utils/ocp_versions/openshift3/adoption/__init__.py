"""Editing openshift-ansible's openshift_version role so that it uses the pack, and putting it back.

adopt.yml previews the changes through steps.py, and makes them by running __main__.py.
"""
