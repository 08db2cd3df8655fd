---
breaking_changes:
  - >-
    ocp_pull_sources, the lookups and preflight4.yml - an object of a kind that is read, such as an
    ImageDigestMirrorSet, is refused if its ``apiVersion`` has the wrong API group. It was ignored. Correct
    the ``apiVersion``.
