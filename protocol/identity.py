"""The messages with which a client proves that a name is its own.

The private key never leaves the client, which sends only the public key and a signature.
"""

import hashlib
from typing import Literal, NotRequired, TypedDict

import msgpack


class Challenge(TypedDict):
    type: Literal["challenge"]
    server: str  # The server's permanent id.
    nonce: str
    tls: NotRequired[bool]  # Whether the signature must cover the TLS certificate.


class Proof(TypedDict):
    """The answer to a challenge. A client that sends no key continues as a guest."""

    type: Literal["proof"]
    key: NotRequired[bytes | None]  # The public half of an Ed25519 key.
    signature: NotRequired[bytes | None]


def bytes_to_sign(server: str, nonce: str, name: str, certificate: bytes) -> bytes:
    """Return the bytes that the client signs.

    They cover the TLS certificate, so that no server can pass on another server's challenge.
    """
    digest = hashlib.sha256(certificate).hexdigest() if certificate else ""
    return msgpack.packb(["netboggle hello 1", server, nonce, name, digest])
