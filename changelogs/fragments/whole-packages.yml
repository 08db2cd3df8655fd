bugfixes:
  - >-
    preflight4.yml - a package whose catalog is not mirrored yet is listed with every version. Its installed version
    as ``minVersion`` could empty the default channel, which aborts oc-mirror.
