---
DOCUMENTATION:
  name: ocp_version_decision
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: The version to install, with its spellings and its reason
  description:
    - >-
      Decides as C(ocp_precise_version) does, but a conflict or a missing answer is a result. Unreadable input is
      still an error.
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

EXAMPLES: |
  - name: What decided it
    ansible.builtin.debug:
      msg: "{{ ('3.5' | ocp.versions.ocp_version_decision(image_tag='v3.5.5.27')).decided_by }}"
    # => "image_tag"

  - name: A tag that exists
    ansible.builtin.debug:
      msg: "{{ ('1.2' | ocp.versions.ocp_version_decision(images=['v1.2.0-rc1'])).image_tag }}"
    # => "v1.2.0-rc1"

  - name: No answer
    ansible.builtin.debug:
      msg: "{{ ('3.7' | ocp.versions.ocp_version_decision(rpms=[])).version is none }}"
    # => true

RETURN:
  _value:
    description: >-
      The keys are C(version), C(image_tag), C(pkg_version), C(decided_by) and C(reason). With no answer, all but
      C(reason) are none. C(decided_by) is C(image_tag), C(pkg_version), C(hop_versions), C(request), C(installed) or
      C(available).
    type: dict
