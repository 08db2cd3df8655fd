bugfixes:
  - >-
    preflight4.yml - ``ocp_save`` no longer overwrites your own dump, graph or ``opm render`` output that has the
    path of one of its files.
