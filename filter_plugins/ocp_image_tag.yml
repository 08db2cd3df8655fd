---
DOCUMENTATION:
  name: ocp_image_tag
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: A version as an image tag
  description:
    - >-
      Gives one leading C(v), keeps a pre-release or an image rebuild, and drops an RPM release, a git offset and
      metadata.
    - C(latest) and tags from 4 up are returned as given.
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: >-
        A version in any form that the pack reads, such as a release, an image tag or reference, an RPM's name or C(oc
        version) output.
      type: raw
      required: true

EXAMPLES: |
  - name: From an RPM
    ansible.builtin.debug:
      msg: "{{ 'atomic-openshift-3.9.27-1.git.0.52e35b5.el7.x86_64' | ocp.versions.ocp_image_tag }}"
    # => "v3.9.27"

  - name: From a development build
    ansible.builtin.debug:
      msg: "{{ 'v1.2.0-rc1-13-g2e62fab' | ocp.versions.ocp_image_tag }}"
    # => "v1.2.0-rc1"

RETURN:
  _value:
    description: The tag.
    type: str
