---
# Edits the openshift_version role of an openshift-ansible 3.5 to 3.9 tree so that it uses this pack.
# It changes every file or none. See docs/openshift3-adopting.md.
#
#   ansible-playbook adopt.yml -e openshift_ansible_dir=PATH [-e state=absent] [--check --diff]
- name: Adopt ansible-ocp-versions in openshift-ansible
  hosts: localhost
  connection: local
  gather_facts: false
  tasks:
    - name: Work out the changes
      set_fact:
        ocp_plan: "{{ lookup('ocp_playbook', 'adopt', ocp_tree, state | default('present')) }}"
      vars:
        ocp_tree: "{{ openshift_ansible_dir | default('') }}"

    - name: Stop if they cannot all be made
      fail:
        msg: "{{ ocp_plan.refusal }}"
      when: ocp_plan.refusal is defined

    # As a fact, because Ansible 2.4 does not template this variable.
    - name: Run modules with Ansible's own Python
      set_fact:
        ansible_python_interpreter: "{{ ocp_plan.python }}"

    - name: Show the changes  # noqa: risky-file-permissions
      copy:
        src: "{{ item.after }}"
        dest: "{{ item.path }}"
        follow: true
      check_mode: true
      with_items: "{{ ocp_plan.files }}"
      loop_control:
        label: "{{ item.path }}"

    # One command writes them all, because a lock cannot be held from one task to the next.
    - name: Make the changes
      raw: >-
        {{ ocp_plan.python_3 | quote }} -E -B {{ ocp_plan.writer | quote }}
        {{ ocp_plan.tree | quote }} {{ ocp_plan.state | quote }}
      register: ocp_writing
      changed_when: "'changed' in ocp_writing.stdout.split()"
      when: not ansible_check_mode

    - name: Say what is left to do
      debug:
        msg:
          - Add these two lines under [defaults] in the ansible.cfg that the installer uses.
          - If a line already exists, add the folder to it after a colon.
          - filter_plugins = {{ ocp_plan.filter_plugins }}
          - lookup_plugins = {{ ocp_plan.lookup_plugins }}
      when: state | default('present') == 'present'
