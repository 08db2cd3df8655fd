---
DOCUMENTATION:
  name: ocp_image_ref
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: An image reference from oreg_url
  description:
    - >-
      Fills in the version and the component. A fixed tag or digest stays, and a name with no tag gets one.
  positional: version, component
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: An image name, as C(oreg_url).
      type: str
      required: true
    version:
      description: The version, which is written as an image tag.
      type: raw
      required: true
    component:
      description: The component. Without one, the placeholder and the dash before it are dropped.
      type: str

EXAMPLES: |
  - name: A component's image
    ansible.builtin.debug:
      msg: "{{ 'mirror.example.com/ose-${component}:${version}' | ocp.versions.ocp_image_ref('3.11', 'node') }}"
    # => "mirror.example.com/ose-node:v3.11"

  - name: The all-in-one image
    ansible.builtin.debug:
      msg: "{{ 'mirror.example.com/ose-${component}:${version}' | ocp.versions.ocp_image_ref('3.9.27') }}"
    # => "mirror.example.com/ose:v3.9.27"

RETURN:
  _value:
    description: The reference.
    type: str
