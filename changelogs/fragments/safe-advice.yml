---
bugfixes:
  - >-
    preflight.yml - warns when the RPMs and the pods would get different versions, and its
    settings name one version for both. They carry a warning if they would put a node ahead of
    its masters, or upgrade nothing.
minor_changes:
  - >-
    preflight.yml - warns of a patch upgrade whose floating tag the hosts hold already, and of
    an Origin 3.9 on offer beside an older pin.
