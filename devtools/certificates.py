"""A private CA."""

import datetime
import ipaddress
import ssl
from pathlib import Path
from typing import List, Tuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

NAMES = (
    "localhost",
    "registry.example.com",
    "registry-1.docker.io",
    "registry.access.redhat.com",
    "registry.redhat.io",
)


class Authority:
    """`strict=False` leaves out the key usage, as many private CAs do."""

    def __init__(self, folder: Path, strict: bool = True) -> None:
        self.folder = folder
        self.key = _key()
        usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
        extensions: List[x509.ExtensionType] = [
            x509.BasicConstraints(ca=True, path_length=None),
            *([usage] if strict else []),
        ]
        self.certificate = self._sign("Test CA", self.key, extensions)
        self.path = self._save("ca", self.certificate, self.key)[0]
        self.server = self._issue("server")
        self.client = self._issue("client")

    def server_context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*self.server)
        return context

    def _issue(self, name: str) -> Tuple[str, str]:
        key = _key()
        names = x509.SubjectAlternativeName(
            [x509.IPAddress(ipaddress.ip_address("127.0.0.1")), *map(x509.DNSName, NAMES)]
        )
        return self._save(name, self._sign(name, key, [names]), key)

    def _sign(self, name: str, key: rsa.RSAPrivateKey, extensions: List[x509.ExtensionType]) -> x509.Certificate:
        now, day = datetime.datetime.now(datetime.timezone.utc), datetime.timedelta(days=1)
        builder = x509.CertificateBuilder(
            _name("Test CA"), _name(name), key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        for extension in extensions:
            builder = builder.add_extension(extension, critical=not isinstance(extension, x509.SubjectAlternativeName))
        builder = builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
        builder = builder.add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self.key.public_key()), False
        )
        return builder.sign(self.key, hashes.SHA256())

    def _save(self, name: str, certificate: x509.Certificate, key: rsa.RSAPrivateKey) -> Tuple[str, str]:
        pem, paths = serialization.Encoding.PEM, (self.folder / f"{name}.crt", self.folder / f"{name}.key")
        paths[0].write_bytes(certificate.public_bytes(pem))
        paths[1].write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        return str(paths[0]), str(paths[1])


def _key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])
