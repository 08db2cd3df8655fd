---
bugfixes:
  - >-
    ocp_version_satisfies - refuses a Kubernetes version against a range of OpenShift's, where it used to answer.
minor_changes:
  - >-
    ocp_version_satisfies - warns when a bound such as ``<=4.15`` would answer otherwise as a whole release, and says
    what to write.
