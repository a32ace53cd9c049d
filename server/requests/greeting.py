"""Reads a client's first messages: its `hello`, and then its proof of a key if it has one."""

import secrets

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.identity import Challenge, Proof, bytes_to_sign
from ...protocol.messages import VERSION, Hello
from ...protocol.schema import parse


class Greeting:
    hello: Hello

    def __init__(self, server_id: str, certificate: bytes, deadline: float) -> None:
        """`certificate` is empty on a connection without TLS."""
        self.deadline = deadline
        self.proven_key: bytes | None = None  # It stays None for a guest.
        self._server_id = server_id
        self._certificate = certificate
        self._nonce: str | None = None  # It is set when the challenge is made.

    def receive(self, message: Message) -> Challenge | None:
        """Take the next message. Return the challenge to send, or None if the greeting is over.

        Raises ProtocolError if it is the wrong message, or the proof is false.
        """
        if self._nonce:
            self.proven_key = self._check_proof(message, self._nonce)
            return None
        self.hello = _read_hello(message)
        if not self.hello.get("identify"):
            return None
        self._nonce = secrets.token_hex(16)
        has_tls = bool(self._certificate)
        return Challenge(type="challenge", server=self._server_id, nonce=self._nonce, tls=has_tls)

    def _check_proof(self, message: Message, nonce: str) -> bytes | None:
        """Return the key that the message proves, or None if it offers no key after all."""
        if message["type"] != "proof":
            raise ProtocolError(Code.BAD_PROOF, "a 'challenge' is answered with 'proof'")
        proof = parse(Proof, message)
        key = proof.get("key")
        if key is None:
            return None
        signed = bytes_to_sign(self._server_id, nonce, self.hello["name"], self._certificate)
        try:
            Ed25519PublicKey.from_public_bytes(key).verify(proof.get("signature") or b"", signed)
        except (InvalidSignature, ValueError):
            raise ProtocolError(Code.BAD_PROOF, "the signature does not match the key") from None
        return key


def _read_hello(message: Message) -> Hello:
    if message["type"] != "hello":
        raise ProtocolError(Code.HELLO_FIRST, "the first message must be 'hello'")
    # The version is checked first, because another version's hello may have other fields.
    version = message.get("version")
    if type(version) is int and version != VERSION:
        older = "client" if version < VERSION else "server"
        raise ProtocolError(
            Code.VERSION_MISMATCH,
            f"the server speaks protocol version {VERSION} and the client version {version}; "
            f"upgrade the {older}",
        )
    return parse(Hello, message)
