"""The playbook of openshift-ansible that makes a run."""

from .builds import REWRITTEN_ROLE, installer_release
from .run import INSTALL, UPGRADE, WHOLE_CLUSTER, Run


def playbook(run: Run) -> str:
    """The playbook's path within the installer's folder."""
    if run.kind == UPGRADE:
        major, minor = installer_release(run.release)
        name = "upgrade" if run.part == WHOLE_CLUSTER else "upgrade_" + run.part
        return f"playbooks/byo/openshift-cluster/upgrades/v{major}_{minor}/{name}.yml"
    # 3.9 moved every other playbook out of byo/.
    is_under_byo = run.build.release < REWRITTEN_ROLE
    if run.kind == INSTALL:
        return "playbooks/byo/config.yml" if is_under_byo else "playbooks/deploy_cluster.yml"
    folder = "playbooks/byo" if is_under_byo else "playbooks"
    return f"{folder}/openshift-{run.adds}/scaleup.yml"
