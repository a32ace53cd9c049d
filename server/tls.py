"""Loads the server's certificate and key."""

import re
import ssl
from dataclasses import dataclass
from pathlib import Path

from .errors import InputError
from .textfile import open_file

_CERTIFICATE = re.compile("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)
_MOST_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Tls:
    context: ssl.SSLContext
    certificate: bytes  # The server's own, as its clients receive it.


def load_tls(certificate: Path, key: Path | None) -> Tls:
    """With no `key`, it is in the certificate's file."""
    with open_file(certificate, "certificate") as file:
        first = _CERTIFICATE.search(file.read(_MOST_BYTES).decode("latin-1"))
    if not first:
        raise InputError(f"{certificate} holds no certificate in PEM form")
    open_file(key or certificate, "key").close()

    def refuse_passphrase() -> str:
        raise InputError(f"the key in {key or certificate} has a passphrase; give one without")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_passphrase)
        return Tls(context, ssl.PEM_cert_to_DER_cert(first[0]))
    except (ssl.SSLError, ValueError) as error:
        if getattr(error, "reason", None) in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise InputError(f"{key or certificate} is not the key of {certificate}") from None
        if key is None:
            raise InputError(f"{certificate} holds no key; give it with --key") from None
        raise InputError(f"{key} holds no key in PEM form, or {certificate} is damaged") from None
