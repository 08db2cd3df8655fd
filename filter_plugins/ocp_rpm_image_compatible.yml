---
DOCUMENTATION:
  name: ocp_rpm_image_compatible
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: Whether an RPM goes with an image
  description:
    - >-
      True when any RPM and the image agree as far as both are spelled out, Red Hat pre-release builds included.
    - Image rebuilds and RPM releases are not compared. From 4 up only releases are.
  positional: image, level
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: >-
        The RPMs. One version, a list, lines of text, or a registered C(command) or C(repoquery) result.
      type: raw
      required: true
    image:
      description: The image's version, or the C(details) that C(ocp_registry) gives for it. C(latest) is an error.
      type: raw
      required: true
    level:
      description: How far to compare.
      type: str
      default: version
      choices: [version, release]

EXAMPLES: |
  - name: A release and its first version
    ansible.builtin.debug:
      msg: "{{ '3.7.0' | ocp.versions.ocp_rpm_image_compatible('3.7') }}"
    # => true

  - name: Two versions
    ansible.builtin.debug:
      msg: "{{ '3.8.37' | ocp.versions.ocp_rpm_image_compatible('v3.8.36') }}"
    # => false

  - name: The same two, by release
    ansible.builtin.debug:
      msg: "{{ '3.8.37' | ocp.versions.ocp_rpm_image_compatible('v3.8.36', level='release') }}"
    # => true

RETURN:
  _value:
    description: Whether any RPM goes with it.
    type: bool
