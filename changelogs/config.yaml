---
# `make docs` writes CHANGELOG.rst from changelog.yaml.
title: ansible-ocp-versions
changes_file: changelog.yaml
changes_format: combined
changelog_nice_yaml: true
changelog_filename_template: ../CHANGELOG.rst
changelog_filename_version_depth: 0
mention_ancestor: false
notesdir: fragments
prelude_section_name: release_summary
prelude_section_title: Release Summary
sections:
  - [major_changes, Major Changes]
  - [minor_changes, Minor Changes]
  - [breaking_changes, Breaking Changes / Porting Guide]
  - [removed_features, Removed Features]
  - [security_fixes, Security Fixes]
  - [bugfixes, Bugfixes]
