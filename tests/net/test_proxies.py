import base64

import pytest

from ocp_versions.errors import OcpError
from ocp_versions.net.proxies import find_proxy
from ocp_versions.net.secrets import Secrets
from ocp_versions.net.urls import split_url


@pytest.mark.parametrize(
    ("no_proxy", "host", "direct"),
    [
        ("*.corp.test", "mirror.corp.test:5000", True),
        ("a.test, *.CORP.test:5000", "Mirror.corp.test:5000", True),
        ("*.corp.test:443", "mirror.corp.test", True),
        ("*.corp.test:443", "mirror.corp.test:5000", False),
        ("*.corp.test", "mirror.megacorp.test", False),
        (".corp.test", "corp.test", True),
        ("corp.test", "a.b.corp.test", True),
        ("localhost,*", "anything.test", True),
        ("10.0.0.0/8 fd00::/8", "[fd00::1]:5000", True),
        ("fd00::1", "[fd00::1]:5000", True),
        ("[fd00::1]:5000", "[fd00::1]:5000", True),
        ("10.0.0.1", "110.0.0.1", False),
        (",.,", "corp.test", False),
    ],
)
def test_no_proxy(monkeypatch, no_proxy, host, direct):
    monkeypatch.setenv("no_proxy", no_proxy)
    assert (find_proxy(split_url("https://" + host), Secrets()) is None) == direct


@pytest.mark.parametrize("scheme", ["http://", "HTTP://", ""])
@pytest.mark.parametrize("password", ["28999/aSECRET", "a#b?c@d", "p://q", "a:b", "[x]", "a%2Fb"])
def test_a_password_may_hold_anything(monkeypatch, scheme, password):
    monkeypatch.setenv("https_proxy", f"{scheme}user:{password}@proxy.test:3128/")
    proxy = find_proxy(split_url("https://registry.test"), Secrets())
    assert proxy.url.geturl() == "http://proxy.test:3128"
    login = base64.b64decode(proxy.headers["Proxy-Authorization"].split()[1]).decode()
    assert login == "user:" + password.replace("%2F", "/")


@pytest.mark.parametrize(
    "address", ["socks5://me:SECRET@proxy.test", "https://proxy.test", "http://me:SECRET", "me:SECRET@"]
)
def test_an_unusable_proxy_is_not_shown(monkeypatch, address):
    monkeypatch.setenv("https_proxy", address)
    with pytest.raises(OcpError, match="https_proxy is not usable") as caught:
        find_proxy(split_url("https://registry.test"), Secrets())
    assert "SECRET" not in str(caught.value)
