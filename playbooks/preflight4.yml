---
# Says whether each OpenShift 4 cluster can be upgraded, by which hops, and what will stop each of them.
# It only reads, and leaves the facts ocp_plan, ocp_oc_command and ocp_plan_again for later plays.
# See docs/openshift4-preflight.md.
#
#   ansible-playbook preflight4.yml -e ocp_upgrade_to=4.18                 the cluster that oc is logged in to
#   ansible-playbook preflight4.yml -e ocp_upgrade_to=4.18 -i INVENTORY    one cluster for each host
#
# Even a skipped task costs a process for each host, so a play ends as soon as no host needs the rest of it.
- name: Check the inventory
  hosts: all:localhost
  gather_facts: false
  strategy: linear
  tags: [always]
  tasks:
    - name: Go on if it names the clusters
      meta: end_play
      when: lookup('ocp_playbook', 'preflight4', 'inventory') | length == 0

    - name: Stop if it does not
      fail:
        msg: "{{ lookup('ocp_playbook', 'preflight4', 'inventory') }}"
      run_once: true
      any_errors_fatal: true

- name: Read each OpenShift 4 cluster
  hosts: "{{ lookup('ocp_playbook', 'preflight4', 'hosts') }}"
  gather_facts: false
  strategy: linear
  tags: [always]
  tasks:
    - name: Read the host's variables
      block:
        # Only a host's own task has the play's vars. They may hold a password, so the next play clears this fact.
        - name: Keep the host's variables for its plan
          set_fact:
            ocp_preflight_host: "{{ lookup('ocp_playbook', 'preflight4', 'host') }}"
          no_log: true
      rescue:
        - name: Show why no task can run for the host
          fail:
            msg: "{{ ansible_failed_result.msg }}"

    - name: Go on to the plans if every cluster is saved
      meta: end_play
      when: not lookup('ocp_playbook', 'preflight4', 'contact')

    # A host's failure in these two becomes its line in the summary.
    - name: Reach the host
      raw: "true"
      when: ocp_preflight_host.command | length > 0
      register: ocp_reached
      check_mode: false
      changed_when: false
      failed_when: false
      ignore_errors: true  # noqa: ignore-errors
      ignore_unreachable: true

    - name: Read the cluster with oc
      raw: "{{ ocp_preflight_host.command }}"
      when: ocp_reached.rc | default(1) == 0
      register: ocp_gathered
      check_mode: false
      changed_when: false
      failed_when: false
      ignore_errors: true  # noqa: ignore-errors
      ignore_unreachable: true
      no_log: true

- name: Preflight for OpenShift 4
  hosts: "{{ lookup('ocp_playbook', 'preflight4', 'hosts') }}"
  gather_facts: false
  strategy: linear
  tags: [always]
  tasks:
    - name: Plan every cluster, and write the reports and runbooks
      set_fact:
        ocp_fleet: "{{ lookup('ocp_playbook', 'preflight4', 'fleet') }}"
      run_once: true
      delegate_to: localhost
      delegate_facts: true

    - name: Keep its plan and its oc command for later plays
      set_fact:
        ocp_plan: "{{ lookup('ocp_playbook', 'preflight4', 'plan') }}"
        ocp_oc_command: "{{ lookup('ocp_playbook', 'preflight4', 'oc_command') }}"
        ocp_plan_again: "{{ playbook_dir }}/tasks/plan4_again.yml"
        ocp_preflight_host: {}
        ocp_gathered: {}

    - name: Show the plans
      debug:
        msg: "{{ hostvars.localhost.ocp_fleet.table }}"
      run_once: true

    - name: Pass the verdict on to AWX
      set_stats:
        data:
          ocp_preflight: "{{ hostvars.localhost.ocp_fleet.stats }}"
        aggregate: false
      run_once: true

    - name: Go on if no verdict is one to fail on
      meta: end_play
      when: not hostvars.localhost.ocp_fleet.fails

    # Each such cluster fails, and then the run ends for all.
    - name: Stop if its verdict is one to fail on
      fail:
        msg: "{{ lookup('ocp_playbook', 'preflight4', 'failure') }}"
      when: lookup('ocp_playbook', 'preflight4', 'failure') | length > 0
      any_errors_fatal: true
