"""The commands that a plan prints for someone to paste. Each is a list of words until it is rendered here."""

import re
import shlex
from typing import List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ..kubernetes.fields import Object, text_at
from ..kubernetes.kinds import Kind

PLAIN_OC = ("oc",)

# They stand for a cluster's text that is not fit for a command.
_NAME, _INVALID = "NAME", "INVALID"
# Ansible's output would escape or change these, and what was pasted would then be quoted differently.
_NOT_FOR_PASTING = r"""['"\\]|\{[{%#]"""
_JSONPATH_FILTER = r'=="[\w.+-]+"\)'  # it needs its quotation marks, and so the console never prints one


class Command(NamedTuple):
    words: Tuple[str, ...]  # the program comes first
    acts_on_the_cluster: bool

    @property
    def arguments(self) -> List[str]:
        return list(map(_fit_for_pasting, self.words[1:]))

    @property
    def is_exact(self) -> bool:
        """Whether it can be run as it is. Otherwise a person has to put a name or a value into it."""
        return not any(word == _NAME or _INVALID in word for word in self.arguments)

    def rendered(self, oc_command: Sequence[str] = PLAIN_OC) -> str:
        """One line for a shell. `oc_command` is the user's own oc, with the options that choose the cluster."""
        program = list(map(_oc_for_kubectl, oc_command)) if self.acts_on_the_cluster else self.words[:1]
        return " ".join([*map(_quoted_but_for_its_home, program), *map(shlex.quote, self.arguments)])


def oc(*arguments: str) -> Command:
    """A command that reads or changes the cluster, and so must name it."""
    return Command(words=("oc", *arguments), acts_on_the_cluster=True)


def describe(kind: Kind, document: Object) -> Command:
    """The kind is spelled with its group, since other operators define a Subscription too."""
    arguments = [kind.resource, safe_name(text_at(document, "metadata", "name"))]
    if kind.is_namespaced:
        arguments += ["-n", safe_name(text_at(document, "metadata", "namespace"))]
    return oc("describe", *arguments)


def set_field(
    kind: Kind, namespace: str, name: str, field: str, value: str, annotations: Optional[Mapping[str, str]] = None
) -> Command:
    """It sets a text field of the object's spec, and these annotations. One with no value is removed."""
    patch = f"spec: {{{field}: {_yaml_scalar(value)}}}"
    if annotations:
        entries = ", ".join(f"{key}: {_yaml_scalar(text) if text else 'null'}" for key, text in annotations.items())
        patch = f"!!map {{{patch}, metadata: {{annotations: {{{entries}}}}}}}"  # with no tag, oc would expect JSON
    return oc("patch", kind.resource, safe_name(name), "-n", safe_name(namespace), "--type=merge", "-p", patch)


def _yaml_scalar(text: str) -> str:
    """A pasted command has no inner quotes, so a tag keeps 3.20 text."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.:/@+-]*", text):
        return _INVALID
    return f"!!str {text}" if re.fullmatch(r"(?i)[0-9].*|y|n|yes|no|on|off|true|false|null", text) else text


def local_command(*words: str) -> Command:
    """A command that needs no cluster, such as one that mirrors images. Its first word is the program."""
    return Command(words=words, acts_on_the_cluster=False)


def safe_name(name: str) -> str:
    """A name from the cluster, which must not pass for an option. Kubernetes allows no other characters."""
    return name if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,252}", name) else _NAME


def _oc_for_kubectl(word: str) -> str:
    """kubectl can read a cluster, but lacks commands such as `adm upgrade` and `set data`."""
    return "oc" if re.fullmatch(r"([^=]*/)?kubectl", word) else word


def _fit_for_pasting(word: str) -> str:
    is_fit = word.isprintable() and not re.search(_NOT_FOR_PASTING, re.sub(_JSONPATH_FILTER, "", word))
    return word if is_fit else _INVALID


def _quoted_but_for_its_home(word: str) -> str:
    """A shell expands a tilde only outside quotes."""
    return "~/" + shlex.quote(word[2:]) if word.startswith("~/") else shlex.quote(word)
