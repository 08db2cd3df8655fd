"""A runbook as a Markdown parser reads it."""

from markdown_it import MarkdownIt

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def commands(text):
    """In order."""
    blocks = [token.content for token in PARSER.parse(text) if token.type == "fence" and token.info == "sh"]
    return [line for block in blocks for line in block.splitlines()]


def changes(text):
    """The commands that do more than read, without the options that choose the cluster, and 'preflight' for that."""
    short = [
        "preflight" if each.startswith("ansible-playbook ") else each.replace("oc --context=east ", "")
        for each in commands(text)
    ]
    return [each for each in short if not each.startswith(("get ", "describe ", "wait ")) and each != "adm upgrade"]
