---
DOCUMENTATION:
  name: ocp_pull_sources
  author: The ansible-ocp-versions contributors
  version_added: 1.2.0
  short_description: Where a node of an OpenShift 4 cluster would pull an image from
  description:
    - It follows the cluster's ImageDigestMirrorSets, ImageTagMirrorSets and ImageContentSourcePolicies.
    - Rules that the cluster would reject are an error.
  positional: objects
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: An image reference with its host, or a lookup's result that has one as C(image).
      type: raw
      required: true
    objects:
      description:
        - The mirror rules, as objects, JSON or YAML text, or the registered result of C(oc get) or C(k8s_info).
        - Objects of other kinds are passed over.
      type: raw
      required: true

EXAMPLES: |
  - name: Follow a rule for tags
    ansible.builtin.debug:
      msg: "{{ 'quay.example.com/tools/debug:1' | ocp.versions.ocp_pull_sources(rules) }}"
    vars:
      rules:
        kind: ImageTagMirrorSet
        spec:
          imageTagMirrors:
            - {source: quay.example.com/tools, mirrors: [mirror.example.com/quay]}
    # => ["mirror.example.com/quay/debug:1", "quay.example.com/tools/debug:1"]

RETURN:
  _value:
    description: The references that a node would try, in its order and each once.
    type: list
    elements: str
