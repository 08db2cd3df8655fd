---
DOCUMENTATION:
  name: ocp_precise_version
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: The one precise version to install
  description:
    - >-
      The request and the pins narrow a range. If that is floating, the answer is the newest version in it that every
      source offers.
    - A conflict, or a source that lacks the answer, is an error unless I(default) is given.
    - >-
      For an optional argument, none, an empty string, C(omit) and a skipped task's result mean not given.
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: The release or version asked for. It may be unset or C(latest).
      type: raw
      required: true
    image_tag:
      description: A pin, as C(openshift_image_tag). C(latest) constrains nothing.
      type: raw
    pkg_version:
      description: A pin, as C(openshift_pkg_version).
      type: raw
    installed:
      description: >-
        What the cluster runs. It protects the cluster, or with I(target) is the lowest answer allowed.
      type: raw
    rpms:
      description: >-
        The RPMs available. One version, a list, lines of text, or a registered C(command) or C(repoquery) result.
      type: raw
    images:
      description: The image tags available, in the same forms as I(rpms).
      type: raw
    containerized:
      description: Which of two different pins in one release gives the version. True chooses I(image_tag).
      type: bool
    target:
      description: >-
        Marks an upgrade, and is the release that the run ends on. The pins apply to that release only.
      type: raw
    hop_versions:
      description: Precise versions that pin the hops before I(target), at most one for each release.
      type: list
      elements: str
    default:
      description: What to give in place of an error. Input that cannot be read then gets a warning.
      type: raw
      version_added: 2.0.0

EXAMPLES: |
  - name: A pin beats a floating fact
    ansible.builtin.debug:
      msg: "{{ '3.5' | ocp.versions.ocp_precise_version(image_tag='v3.5.5.27', installed='3.5') }}"
    # => "3.5.5.27"

  - name: The newest that both sources have
    ansible.builtin.debug:
      msg: "{{ '3.5' | ocp.versions.ocp_precise_version(rpms=['3.5.5.27'], images=['v3.5.5.27', 'v3.5.5.28']) }}"
    # => "3.5.5.27"

  - name: A middle hop has its own pin
    ansible.builtin.debug:
      msg: "{{ '3.8' | ocp.versions.ocp_precise_version(image_tag='v3.9.27', target='3.9', hop_versions=['v3.8.37']) }}"
    # => "3.8.37"

RETURN:
  _value:
    description: The precise bare version, or else I(default).
    type: str
