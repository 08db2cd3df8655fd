"""`make bench`: each figure in docs/limits.md, measured on loopback. `make bench ARGS=filters` runs one part."""
