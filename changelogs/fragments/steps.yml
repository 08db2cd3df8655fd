major_changes:
  - >-
    ocp_upgrade_plan and preflight4.yml - a plan has ``steps``, all that is left to do in order. Each is one to
    ``run``, one to ``wait`` with, or ``manual``. Take the first and plan again, until none is left.
breaking_changes:
  - >-
    ocp_upgrade_plan and preflight4.yml - ``can_start`` is true only if nothing but the channel and the pause of
    MachineHealthChecks is left before the next hop. So it is false until the pools of a Control Plane Only update
    are paused, while an update is requested, and while the cluster does not offer the hop. Take the plan's
    ``steps`` first, or gate the task that pauses the pools on ``ocp_plan.hops[0].ok``.
minor_changes:
  - >-
    ocp_upgrade_plan and preflight4.yml - the commands that pause a machine config pool or a MachineHealthCheck mark
    the pause. A pool that was paused without the mark, as by the commands of 1.3.0, is unpaused by a ``manual``
    step.
