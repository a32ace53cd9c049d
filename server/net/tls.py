"""Loads the server's certificate and key, and finds out what clients will make of them."""

import ipaddress
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..textfile import read_bytes

if TYPE_CHECKING:
    from cryptography import x509

_PEM_CERTIFICATE = re.compile(
    rb"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]*-----END CERTIFICATE-----"
)


@dataclass(frozen=True)
class Tls:
    context: ssl.SSLContext
    certificate: bytes  # The server's certificate in DER, as its clients receive it.
    is_self_signed: bool
    hosts: tuple[str, ...]  # The names, wildcards and IP addresses that the certificate lists.
    public_file: Path | None  # The certificate's file, if it is safe to hand out.

    def is_trusted_by_system(self) -> bool:
        """Return whether one of this machine's authorities vouches for the certificate."""
        if self.is_self_signed:
            return False
        return self._try_handshake(ssl.create_default_context(), host=None) is None

    def fault(self) -> str | None:
        """Return why even a client that trusts the certificate refuses it, such as its expiry."""
        return self._try_handshake(self._trusting_client(), host=None)

    def covers(self, host: str) -> bool:
        """Return whether a client that trusts the certificate accepts it for this host."""
        return self._try_handshake(self._trusting_client(), host) is None

    def _trusting_client(self) -> ssl.SSLContext:
        """Return a context like the one that `boggle-client --trust` makes."""
        client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        client.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        client.load_verify_locations(cadata=self.certificate)
        return client

    def _try_handshake(self, client: ssl.SSLContext, host: str | None) -> str | None:
        """Shake hands in memory, and return why that failed, or None if it did not.

        This leaves the rules for wildcards, dates and purposes to the library that clients use.
        """
        client.check_hostname = host is not None
        to_client, to_server = ssl.MemoryBIO(), ssl.MemoryBIO()
        try:
            client_end = client.wrap_bio(to_client, to_server, server_hostname=host)
            server_end = self.context.wrap_bio(to_server, to_client, server_side=True)
            while True:
                with suppress(ssl.SSLWantReadError):
                    client_end.do_handshake()
                    return None
                with suppress(ssl.SSLWantReadError):
                    server_end.do_handshake()
        except ssl.SSLCertVerificationError as error:
            return error.verify_message
        except ssl.SSLError as error:
            return (error.reason or "the handshake fails").lower().replace("_", " ")
        except ValueError:
            return f"{host} is no host name"


def load_tls(certificate: Path, key: Path | None) -> Tls:
    """Load a certificate and its key. If `key` is None, the key is in the certificate's file."""
    # These are imported here because they are slow to load, and most servers have no certificate.
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding

    contents = read_bytes(certificate, "certificate")
    try:
        own = x509.load_pem_x509_certificate(contents)
    except (ValueError, x509.InvalidVersion):
        raise InputError(f"{certificate} holds no certificate in PEM form") from None
    read_bytes(key or certificate, "key")  # This refuses a file that is missing or too large.

    def refuse_passphrase() -> str:
        raise InputError(f"the key in {key or certificate} has a passphrase; give one without")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_passphrase)
        return Tls(
            context,
            own.public_bytes(Encoding.DER),
            is_self_signed=own.issuer == own.subject,
            hosts=_listed_hosts(own),
            public_file=certificate if _is_safe_to_share(certificate, contents, key) else None,
        )
    except (ssl.SSLError, ValueError) as error:
        if getattr(error, "reason", None) in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise InputError(f"{key or certificate} is not the key of {certificate}") from None
        if key is None:
            raise InputError(f"{certificate} holds no key; give it with --key") from None
        raise InputError(f"{key} holds no key in PEM form, or {certificate} is damaged") from None


def _is_safe_to_share(certificate: Path, contents: bytes, key: Path | None) -> bool:
    """Return whether the file holds only certificates, and cannot be mistaken for the key's."""
    if key is None or key.name == certificate.name:
        return False
    # A key has many forms, so anything at all beside the certificates counts as one.
    return not _PEM_CERTIFICATE.sub(b"", contents).strip()


def _listed_hosts(certificate: "x509.Certificate") -> tuple[str, ...]:
    from cryptography import x509

    names: list[str] = []
    addresses: list[str] = []
    with suppress(
        x509.ExtensionNotFound, x509.DuplicateExtension, x509.UnsupportedGeneralNameType, ValueError
    ):
        listed = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        names = listed.get_values_for_type(x509.DNSName)
        addresses = [str(address) for address in listed.get_values_for_type(x509.IPAddress)]
    if not names and not addresses:
        common_names = certificate.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)
        names = [str(name.value) for name in common_names]
    # Clients ignore an IP address that is listed as a name.
    return (*(name for name in names if not _is_ip_address(name)), *addresses)


def _is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
