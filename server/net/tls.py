"""Loads the server's certificate and key."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..textfile import open_file

_MAX_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Tls:
    context: ssl.SSLContext
    certificate: bytes  # The server's certificate in DER, as its clients receive it.
    is_self_signed: bool


def load_tls(certificate: Path, key: Path | None) -> Tls:
    """Load a certificate and its key. If `key` is None, the key is in the certificate's file."""
    # These are imported here because they are slow to load, and most servers have no certificate.
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding

    with open_file(certificate, "certificate") as file:
        try:
            own = x509.load_pem_x509_certificate(file.read(_MAX_BYTES))
        except (ValueError, x509.InvalidVersion):
            raise InputError(f"{certificate} holds no certificate in PEM form") from None
    open_file(key or certificate, "key").close()

    def refuse_passphrase() -> str:
        raise InputError(f"the key in {key or certificate} has a passphrase; give one without")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_passphrase)
        return Tls(context, own.public_bytes(Encoding.DER), own.issuer == own.subject)
    except (ssl.SSLError, ValueError) as error:
        if getattr(error, "reason", None) in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise InputError(f"{key or certificate} is not the key of {certificate}") from None
        if key is None:
            raise InputError(f"{certificate} holds no key; give it with --key") from None
        raise InputError(f"{key} holds no key in PEM form, or {certificate} is damaged") from None
