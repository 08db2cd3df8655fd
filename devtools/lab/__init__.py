"""`make lab`: the whole real installer, on its own stack, against throwaway simulated RHEL 7 hosts.

See docs/lab.md.

world       a world's hosts, inventory, packages and images, as worlds.yml describes them
machines    the in-memory copies of this machine that play the controller and the hosts
programs    the stand-ins for yum, docker and systemd on those hosts
experiment  one world, run inside its own namespaces
generate    seeded worlds across 3.5 to 3.11
checked_worlds  worlds in which the installer's health checks and docker checks run too
proof       what preflight says of such a world, held to what the installer did; outcomes.json has that
causes      whether a failure of the installer and a reason of preflight mean the same
reach       the playbooks that reach the version role; playbooks.yml lists them
running_clusters  seeded worlds whose cluster already runs
pairs       the stock role beside the adopted one in such a world; pairs.json has both runs
records     reading and writing those two JSON files
ansible/    the callback that watches the installer, and yum's module and package; Python 2 runs them
"""
