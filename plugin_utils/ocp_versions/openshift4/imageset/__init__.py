"""The ImageSetConfigurations for oc-mirror v2 that a mirror registry needs, for all of its clusters together.

configuration  which files there are, and their text
releases       which releases share a file, so that oc-mirror copies exactly those that are planned
operators      the catalogs, packages and channels
yaml_text      writing YAML in which all text stays text
"""
