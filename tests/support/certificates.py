"""A private CA."""

import datetime
import ipaddress
import ssl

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

    def __init__(self, folder, strict=True):
        self.folder = folder
        self.key = _key()
        usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
        extensions = [x509.BasicConstraints(ca=True, path_length=None), *([usage] if strict else [])]
        self.certificate = self._sign("Test CA", self.key, extensions)
        self.path = self._save("ca", self.certificate, self.key)[0]
        self.server = self._issue("server")
        self.client = self._issue("client")

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*self.server)
        return context

    def _issue(self, name):
        key = _key()
        names = x509.SubjectAlternativeName(
            [x509.IPAddress(ipaddress.ip_address("127.0.0.1")), *map(x509.DNSName, NAMES)]
        )
        return self._save(name, self._sign(name, key, [names]), key)

    def _sign(self, name, key, extensions):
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

    def _save(self, name, certificate, key):
        pem, paths = serialization.Encoding.PEM, (self.folder / f"{name}.crt", self.folder / f"{name}.key")
        paths[0].write_bytes(certificate.public_bytes(pem))
        paths[1].write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        return tuple(map(str, paths))


def _key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def _name(text):
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])
