"""The keys that a player's names belong to: a file for each server and name."""

import hashlib
import json
import os
import re
import tempfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ...protocol.text import name_key
from ..errors import ClientError

_VERSION = 1
_CONTENT = re.compile(r"netboggle key ([0-9]{1,9})\s+(.*)", re.DOTALL)


class KeyStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, server: str, name: str) -> Ed25519PrivateKey:
        """It is made on first use."""
        path = self._path(server, name)
        self.keep(server, name, Ed25519PrivateKey.generate())
        try:
            return _read(path)
        except OSError as error:
            raise ClientError(f"cannot read your key, {path}: {error.strerror}") from None

    def has(self, server: str, name: str) -> bool:
        return os.path.exists(self._path(server, name))

    def keep(self, server: str, name: str, key: Ed25519PrivateKey) -> None:
        """Unless the name has one already. A key is never overwritten."""
        path = self._path(server, name)
        try:
            if not path.exists():
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                _create(path, f"netboggle key {_VERSION}\n{key.private_bytes_raw().hex()}\n")
        except OSError as error:
            raise ClientError(f"cannot keep a key in {self._folder}: {error.strerror}") from None

    def _path(self, server: str, name: str) -> Path:
        """Neither the server's text nor the player's gets into it as it is."""
        digest = hashlib.sha256(json.dumps([server, name_key(name)]).encode()).hexdigest()[:24]
        return (
            self._folder / f"{re.sub('[^a-z0-9]', '', name_key(name))[:20] or 'name'}-{digest}.key"
        )


def _create(path: Path, text: str) -> None:
    """Whole or not at all, and of two terminals that start at once, the first one wins."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)  # For this user alone.
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        os.unlink(draft)


def _read(path: Path) -> Ed25519PrivateKey:
    # Byte-order marks and the zeros of UTF-16 drop out, so a copy made in any editor will do.
    text = path.read_bytes()[:1000].decode("ascii", "ignore").replace("\0", "").strip()
    content = _CONTENT.fullmatch(text)
    if content and int(content[1]) > _VERSION:
        raise ClientError(f"your key, {path}, is from a newer netboggle; upgrade")
    try:
        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(content[2] if content else ""))
    except ValueError:
        raise ClientError(
            f"your key, {path}, is damaged; restore it, or delete it and ask the host to "
            "release your name"
        ) from None
