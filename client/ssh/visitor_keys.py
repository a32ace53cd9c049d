"""Makes what the server knows a visitor by, from their SSH key or, for a guest, their address."""

import hmac
import logging

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ...protocol.text import name_key
from ..errors import ClientError
from ..net.key_store import KeyStore

log = logging.getLogger(__name__)


def guest_secret(secret: bytes, address: str, name: str) -> str:
    """Return the same text for every visit under this name from this address."""
    message = msgpack.packb(["netboggle ssh guest 1", address, name_key(name)])
    return hmac.digest(secret, message, "sha256").hex()


class VisitorKeys:
    """Derives a key for each name, so a family that shares an SSH key has a record each.

    Nothing is stored unless the server gives another name than the one that was asked for. The key
    is then kept in `renamed`, so that someone who was named ana-2 can come back as ana-2.
    That store's errors name the host's files, so only the log gets them.
    """

    def __init__(self, secret: bytes, ssh_public_key: bytes, renamed: KeyStore) -> None:
        self._secret = secret
        self._ssh_public_key = ssh_public_key
        self._renamed = renamed

    def get(self, server: str, name: str) -> Ed25519PrivateKey:
        if self._renamed.has(self._owner(server), name):
            try:
                return self._renamed.get(self._owner(server), name)
            except ClientError as error:
                log.warning("an SSH visitor was refused: %s", error)
                raise ClientError("the server cannot read this name's key; tell the host") from None
        message = msgpack.packb(["netboggle ssh 1", self._ssh_public_key, name_key(name)])
        return Ed25519PrivateKey.from_private_bytes(hmac.digest(self._secret, message, "sha256"))

    def add(self, server: str, name: str, key: Ed25519PrivateKey) -> None:
        if key.public_key() == self.get(server, name).public_key():
            return
        try:
            self._renamed.add(self._owner(server), name, key)
        except ClientError as error:
            # The visitor can play, and the name that they asked for still leads to their record.
            log.warning("an SSH visitor's new name was not kept: %s", error)

    def _owner(self, server: str) -> str:
        return f"{server} {self._ssh_public_key.hex()}"
