---
DOCUMENTATION:
  name: ocp_available_versions
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: The precise versions that a source offers
  description:
    - >-
      Entries that are not precise versions are ignored. A failed or skipped task's result is an error.
  positional: within
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: >-
        One version, a list, lines of text, or the result of a command, C(yum), C(package_facts) or C(repoquery).
      type: raw
      required: true
    within:
      description: Keep only the versions that this one contains.
      type: raw

EXAMPLES: |
  - name: The versions among some tags
    ansible.builtin.debug:
      msg: "{{ image_tags | ocp.versions.ocp_available_versions('3.9') }}"
    vars:
      image_tags: [v3.9.30-2, latest, v3.9, v3.10.1, v3.9.4, v3.9.30]
    # => ["3.9.4", "3.9.30"]

RETURN:
  _value:
    description: Bare versions, unique, oldest first.
    type: list
    elements: str
