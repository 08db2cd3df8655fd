---
bugfixes:
  - >-
    preflight.yml - it predicts two more stops of the stock role. One is for an RPM that is installed but no longer
    available, or that a containerized host of 3.6 or 3.7 lacks. The other is for the version that the role misreads
    from Origin's floating tag.
