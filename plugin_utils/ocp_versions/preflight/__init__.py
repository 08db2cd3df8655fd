"""What each host of an inventory would get at each hop.

discovery   a host's own account of itself
hosts       the inventory, read as the installer reads it, with like hosts grouped
scope       install, scale-up or upgrade, and for which hosts
catalog     the registry's answers, each asked for once
stage       one hop, for all the hosts that take it
pins        the settings that pin or unblock a hop
remedies    the same for all the hops together
plan        all of it, with its `warnings`; `table` and `report` show it
"""
