"""How a client proves that a name is its own. The key never leaves it; only a signature does."""

import hashlib
from typing import Literal, NotRequired, TypedDict

import msgpack


class Challenge(TypedDict):
    type: Literal["challenge"]
    server: str  # Its lasting id.
    nonce: str
    tls: NotRequired[bool]  # Whether the certificate is to be signed for.


class Proof(TypedDict):
    """With no key, the client goes on as a guest."""

    type: Literal["proof"]
    key: NotRequired[bytes | None]  # The public half of an Ed25519 key.
    signature: NotRequired[bytes | None]


def statement(server: str, nonce: str, name: str, certificate: bytes) -> bytes:
    """What is signed. The TLS certificate is in it so that no server can pass a challenge on."""
    digest = hashlib.sha256(certificate).hexdigest() if certificate else ""
    return msgpack.packb(["netboggle hello 1", server, nonce, name, digest])
