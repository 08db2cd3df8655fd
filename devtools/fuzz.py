"""`make fuzz`: the version, image-name and challenge parsers under atheris."""

import contextlib
import re
import sys

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["ocp_versions"]):
    from ocp_versions import filters
    from ocp_versions.errors import OcpError
    from ocp_versions.registry.authorization import parse_challenges
    from ocp_versions.registry.references import is_tag, parse_image

# Coverage cannot see into a regular expression, so inputs are built from the grammars' own words too.
_SPACED = """
v 3.9 3.7.0 3.5.5 4.15.3 .0 .1 27 - -0. -1 . : / @ + * .* , = " \\ [ ] [::1] rc alpha. nightly okd -scos -13-g2e62fab
-dirty .git. .el7 .x86_64 -x86_64 .rpm origin- atomic-openshift stable- latest localhost example.com :5000 http://
sha256: Bearer Basic realm=
"""
_WORDS = [*_SPACED.split(), " ", "\n", "openshift ", "Server Version: ", "0" * 64]


def check(data: bytes) -> None:
    text = "".join(chr(byte) if byte < 128 else _WORDS[byte % len(_WORDS)] for byte in data)
    with contextlib.suppress(OcpError):
        filters.ocp_available_versions(text)
    try:
        bare = filters.ocp_version(text)
    except OcpError:
        pass
    else:
        tag = filters.ocp_image_tag(text)
        assert is_tag(tag), tag
        assert filters.ocp_version(tag) == bare
        assert filters.ocp_rpm_image_compatible(filters.ocp_pkg_version(text), tag)
    try:
        image = parse_image(text)
    except OcpError:
        pass
    else:
        assert re.fullmatch(r"[\w.:/@\[\]-]+", str(image), re.ASCII) and "/../" not in str(image)
        assert str(parse_image(str(image))).endswith(image.reference if image.tag or image.digest else image.path)
    assert all(scheme == scheme.lower() for scheme in parse_challenges(text))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
