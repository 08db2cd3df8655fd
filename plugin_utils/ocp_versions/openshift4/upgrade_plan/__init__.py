"""Whether an OpenShift 4 cluster can be upgraded: by which hops, and what will stop each of them.

request        the arguments of ocp_upgrade_plan
plan           finds the hops, runs every check, and gives the result
steps          what a step is, and the order of a hop's steps; schedule puts them all in that order
procedure      the steps that every update has; pauses and waits have their commands
channels       which channels to ask about, and their graphs as one
hops           the hops through that graph
control_plane_only  the pools that an EUS-to-EUS update pauses, and when it is refused
mirror_survey  what the cluster's mirrors have of each hop; mirror_commands copies what they lack
replay         the graphs and catalogs that a snapshot's run read, in a folder of ocp_save
to_mirror      the releases and operator packages that a plan needs in mirror registries
publishers     where releases are published, and what shows that a cluster reaches them
operators/     which channel and version each installed operator moves to
waivers        the findings and gaps that the user accepts
upgrade        what a check is given; findings is what it gives back
runner         how a check declares what it reads, and how what it could not see is reported
commands       the commands that findings carry, and how they are printed
managed        clusters whose update is started elsewhere; requested_update is one that waits to start
checks/        one file for each check
releases       the table of what each release demands; conditions says when its acknowledgments apply
removed_features  what its releases remove; feature_usage and monitoring find where a cluster uses that
"""
