---
# Edits the openshift_version role of an openshift-ansible 3.5 to 3.9 tree so that it uses this pack.
# It changes every file or none. See docs/adopting.md.
#
#   ansible-playbook adopt.yml -e openshift_ansible_dir=PATH [-e state=absent] [--check --diff]
- name: Adopt ansible-ocp-versions in openshift-ansible
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Work out the changes
      set_fact:
        ocp_plan: "{{ lookup('ocp_adoption_plan', openshift_ansible_dir | default(''), state | default('present')) }}"

    - name: Stop if they cannot all be made
      fail:
        msg: "{{ ocp_plan.refusal }}"
      when: ocp_plan.refusal is defined

    - name: Make the changes
      block:
        - name: Back up the original files  # noqa: risky-file-permissions
          copy:
            src: "{{ ocp_plan.backup.after }}"
            dest: "{{ ocp_plan.backup.path }}"
          diff: false
          when: ocp_plan.backup.after | length > 0

        # With no mode, a file keeps its own.
        - name: Write the role's files  # noqa: risky-file-permissions
          copy:
            src: "{{ item.after }}"
            dest: "{{ item.path }}"
            follow: true
          loop: "{{ ocp_plan.files }}"
          loop_control:
            label: "{{ item.path }}"

      rescue:
        - name: Put every file back as it was  # noqa: risky-file-permissions
          copy:
            src: "{{ item.before }}"
            dest: "{{ item.path }}"
            follow: true
          loop: "{{ ocp_plan.files + [ocp_plan.backup] }}"
          loop_control:
            label: "{{ item.path }}"
          when: item.before | length > 0

        - name: Remove the new backup
          file:
            path: "{{ ocp_plan.backup.path }}"
            state: absent
          when: ocp_plan.backup.before | length == 0

        - name: Stop
          fail:
            msg: A file could not be written, so {{ ocp_plan.role }} is left as it was. Check its permissions and free space.

    - name: Remove the backup of a restored role
      file:
        path: "{{ ocp_plan.backup.path }}"
        state: absent
      diff: false
      when: ocp_plan.backup.after | length == 0

    - name: Say what is left to do
      debug:
        msg:
          - Add these two lines under [defaults] in the ansible.cfg that the installer uses.
          - If a line is there already, add the folder to it after a colon.
          - filter_plugins = {{ ocp_plan.filter_plugins }}
          - lookup_plugins = {{ ocp_plan.lookup_plugins }}
          - The installer must now run under Python 3; docs/adopting.md shows how.
      when: ocp_plan.backup.after | length > 0
