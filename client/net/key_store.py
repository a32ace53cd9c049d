"""The private keys with which a player proves that a name is theirs."""

import hashlib
import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ...protocol.encoding import EncodingError, decode
from ...protocol.text import name_key
from ..errors import ClientError

_VERSION = 1
_KEY_FILE = re.compile(r"netboggle key (?P<version>[0-9]{1,9})\s+(?P<key>.*)", re.DOTALL)
_MAX_FILE_BYTES = 1000


class Keys(Protocol):
    """Where a client gets its keys from. `server` is a server's permanent id."""

    def get(self, server: str, name: str) -> Ed25519PrivateKey:
        """Return the key for this name. Raise ClientError on failure."""

    def add(self, server: str, name: str, key: Ed25519PrivateKey) -> None:
        """Note that the server has given this name to this key."""


class KeyStore:
    """A folder that holds one key file for each server and name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, server: str, name: str) -> Ed25519PrivateKey:
        """Return the key for this name, making it on first use. Raise ClientError on failure."""
        path = self._path(server, name)
        self.add(server, name, Ed25519PrivateKey.generate())
        try:
            return _read(path)
        except OSError as error:
            raise ClientError(f"cannot read your key, {path}: {error.strerror}") from None

    def has(self, server: str, name: str) -> bool:
        return os.path.exists(self._path(server, name))

    def add(self, server: str, name: str, key: Ed25519PrivateKey) -> None:
        """Store a key, unless the name has one already. A key is never overwritten."""
        path = self._path(server, name)
        try:
            if not path.exists():
                text = f"netboggle key {_VERSION}\n{key.private_bytes_raw().hex()}\n"
                create_private_file(path, text)
        except OSError as error:
            raise ClientError(f"cannot keep a key in {self._folder}: {error.strerror}") from None

    def _path(self, server: str, name: str) -> Path:
        """Return the key's path. Text from the server or the player is never used in it raw."""
        digest = hashlib.sha256(json.dumps([server, name_key(name)]).encode()).hexdigest()[:24]
        safe_name = re.sub("[^a-z0-9]", "", name_key(name))[:20] or "name"
        return self._folder / f"{safe_name}-{digest}.key"


def create_private_file(path: Path, text: str) -> None:
    """Write a file whole or not at all. If two processes do so at once, the first one wins."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, temporary_path = tempfile.mkstemp(dir=path.parent)  # Only this user can read it.
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        with suppress(FileExistsError):
            _give_name(Path(temporary_path), path)
    finally:
        Path(temporary_path).unlink(missing_ok=True)


def _give_name(temporary_path: Path, path: Path) -> None:
    try:
        # Unlike renaming, this cannot replace a key that has appeared in the meantime.
        os.link(temporary_path, path)
    except OSError:
        if not os.path.lexists(path):
            temporary_path.rename(path)  # Some file systems, such as FAT, have no links.


def _read(path: Path) -> Ed25519PrivateKey:
    with path.open("rb") as file:
        data = file.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise _damaged(path, f"is over {_MAX_FILE_BYTES:,} bytes, so it is damaged")
    try:
        text = decode(data).strip()
    except EncodingError:
        text = ""  # It is reported as damaged below.
    content = _KEY_FILE.fullmatch(text)
    if content and int(content["version"]) > _VERSION:
        raise ClientError(f"your key, {path}, is from a newer netboggle; upgrade")
    hex_key = content["key"] if content else ""
    try:
        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(hex_key))
    except ValueError:
        raise _damaged(path, "is damaged") from None


def _damaged(path: Path, cause: str) -> ClientError:
    advice = "restore it, or delete it and ask the host to release your name"
    return ClientError(f"your key, {path}, {cause}; {advice}")
