breaking_changes:
  - >-
    ocp_upgrade_plan and preflight4.yml - with ``catalogs``, an operator's step blocks the hop before which it is
    due, if the plan cannot end as well without it. So does an operator that the hop needs and that is failing or
    still installing. Such a plan was ``ready``, and its hop could strand the operator. Take the step, or waive
    ``catalogs:NAMESPACE/PACKAGE``.
bugfixes:
  - >-
    preflight4.yml - the operators that OpenShift Data Foundation manages are waited for after the step that updates
    odf-operator. A runbook waited for them first, and so for ever.
