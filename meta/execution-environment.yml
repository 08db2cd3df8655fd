---
# What ansible-builder installs into an execution environment for this collection.
version: 1
dependencies:
  python: meta/ee-requirements.txt
