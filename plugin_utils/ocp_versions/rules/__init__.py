"""What a version is, how text is read as one, and which version to choose. Nothing here does I/O.

Data flows one way, from the top of this list down:

arguments      flags, lists and paths, as inventories spell them
grammar        one line of text, as a Version
tool_output    the version in what oc prints, or in a ClusterVersion; kubernetes_yaml reads them as YAML
version_input  any value that a playbook has for one version
offers         any value that lists what a repository or a registry has
version        the Version itself: how it compares and is written
constraints    the request, the pins and the installed version, narrowed to one range
decision       the one version in that range that is on offer

releases holds the facts about particular releases, hops the rules of an upgrade, and specifiers ranges such as >=3.7.
"""
