"""Which channel and version each installed operator moves to, and when.

survey           plans every Subscription of a cluster; records is what it gives
subscriptions    the cluster's Subscriptions and CatalogSources
catalog_sources  which catalog image serves each release, and what must be repointed to it
reader           reading those catalogs, from their registries or from a folder
search           the best route through one package's channels
limits           olm.maxOpenShiftVersion
dependencies     the packages that a step needs
images           what the cluster's mirrors lack of a step
steps            a route as steps, and a step in words
sequence         the commands and waits that take those steps; progress is how far OLM has got
due              the findings that carry those steps; advice has the other warnings of the catalogs check
"""
