---
- name: Ask what is installed and what is on offer
  raw: "{{ lookup('ocp_preflight_plan', 'probe') }}"
  register: ocp_probe_result
  check_mode: false
  changed_when: false
  # A host's failure becomes its row in the plan.
  ignore_errors: true
