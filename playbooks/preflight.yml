---
# Says what each host of an openshift-ansible inventory would get at each hop, and what blocks it.
# It changes no host. See docs/preflight.md.
#
#   ansible-playbook -i INVENTORY preflight.yml [-e ocp_upgrade_to=3.9] [-e ocp_report=plan.json]

# The first and last plays run once, on whichever host --limit leaves.
- name: Find the hosts
  hosts: all:localhost
  gather_facts: false
  strategy: linear
  run_once: true
  tasks:
    - name: List the hosts whose facts are not given
      set_fact:
        ocp_preflight_contact: "{{ lookup('ocp_preflight_plan', 'contact') }}"
      delegate_to: localhost
      delegate_facts: true

    - name: Stop if there are no hosts
      fail:
        msg: "{{ hostvars.localhost.ocp_preflight_contact.refusal }}"
      when: hostvars.localhost.ocp_preflight_contact.refusal is defined

- name: Examine the hosts
  hosts: "{{ hostvars.localhost.ocp_preflight_contact.hosts | default('!all', true) }}"
  gather_facts: false
  tasks:
    - name: Ask what is installed and what is on offer
      raw: "sh -c {{ lookup('file', 'probe.sh') | quote }}"
      register: ocp_preflight_probe
      check_mode: false
      changed_when: false
      # A host's failure becomes its row in the plan.
      ignore_errors: true
      ignore_unreachable: true

- name: Plan
  hosts: all:localhost
  gather_facts: false
  strategy: linear
  run_once: true
  vars:
    ocp_plan: "{{ hostvars.localhost.ocp_preflight_plan }}"
  tasks:
    - name: Decide every hop
      set_fact:
        ocp_preflight_plan: "{{ lookup('ocp_preflight_plan', 'plan') }}"
      delegate_to: localhost
      delegate_facts: true

    - name: Show the plan
      debug:
        msg: "{{ ocp_plan.table }}"
      when: ocp_plan.table is defined

    - name: Write the report
      copy:
        src: "{{ ocp_plan.report.staged }}"
        dest: "{{ ocp_plan.report.path }}"
        mode: "0644"
      when: ocp_plan.report is defined
      check_mode: false
      changed_when: false
      diff: false
      delegate_to: localhost
      vars:
        ansible_become: false
        ansible_connection: local
        ansible_python_interpreter: "{{ ansible_playbook_python }}"

    - name: Stop if anything is blocked
      fail:
        msg: "{{ ocp_plan.summary | default(ocp_plan.refusal) }}"
      when: not ocp_plan.ok | default(false)
