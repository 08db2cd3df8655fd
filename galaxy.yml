---
namespace: ocp
name: versions
version: 2.0.0
readme: README.md
authors:
  - The ansible-ocp-versions contributors
description: Filters and lookups that make OpenShift version checks come out right
license:
  - Apache-2.0
tags:
  - infrastructure
  - openshift
build_ignore:
  - ".*"
  - "*.egg-info"
  - "*.tar.gz"
  - Makefile
  - ansible.cfg
  - benchmarks
  - build
  - changelogs/.plugin-cache.yaml
  - collections
  - devtools
  - dist
  - pyproject.toml
  - requirements-dev.txt
  - setup.cfg
  - tests
