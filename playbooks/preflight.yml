---
# Says what each host of an openshift-ansible inventory would get at each hop, and what blocks it.
# It changes no host. See docs/openshift3-preflight.md.
#
#   ansible-playbook -i INVENTORY preflight.yml [-e ocp_upgrade_to=3.9] [-e ocp_report=plan.json]

# Every play but the second runs once, on whichever host --limit leaves. All are tagged, so that a --tags meant for
# the installer cannot skip the verdict.
- name: Find the hosts
  hosts: all:localhost
  gather_facts: false
  tags: [always]
  strategy: linear
  run_once: true
  tasks:
    - name: List the hosts whose facts are not given
      set_fact:
        ocp_preflight_contact: "{{ lookup('ocp_playbook', 'preflight', 'contact') }}"
      delegate_to: localhost
      delegate_facts: true

    - name: Stop if there are no hosts
      fail:
        msg: "{{ hostvars.localhost.ocp_preflight_contact.refusal }}"
      when: hostvars.localhost.ocp_preflight_contact.refusal is defined

# Before Ansible 2.7 a play that loses all its hosts ends the run, so localhost comes along.
- name: Examine the hosts
  hosts: "{{ hostvars.localhost.ocp_preflight_contact.hosts | default([]) + ['localhost'] }}"
  gather_facts: false
  tags: [always]
  roles:
    # On a role, an Ansible that does not know ignore_unreachable takes it for a harmless variable.
    - role: ocp_probe
      ignore_unreachable: true
      when: inventory_hostname in hostvars.localhost.ocp_preflight_contact.hosts
  tasks:
    - name: Keep unreachable hosts in the plan
      meta: clear_host_errors

- name: Plan
  hosts: all:localhost
  gather_facts: false
  tags: [always]
  strategy: linear
  run_once: true
  vars:
    ocp_plan: "{{ hostvars.localhost.ocp_preflight_plan }}"
  tasks:
    - name: Decide every hop, and write the report
      set_fact:
        ocp_preflight_plan: "{{ lookup('ocp_playbook', 'preflight', 'plan') }}"
      delegate_to: localhost
      delegate_facts: true

    - name: Show the plan
      debug:
        msg: "{{ ocp_plan.table }}"
      when: ocp_plan.table is defined

# Ansible reports a failure against the play's first host, so a blocked host goes first. It stops the others too.
- name: Give the verdict
  hosts: "{{ (hostvars.localhost.ocp_preflight_plan | default({})).fails_on | default([]) + ['localhost', 'all'] }}"
  gather_facts: false
  tags: [always]
  strategy: linear
  run_once: true
  tasks:
    - name: Stop if anything is blocked
      fail:
        msg: "{{ hostvars.localhost.ocp_preflight_plan.refusal }}"
      when: hostvars.localhost.ocp_preflight_plan.refusal is defined
