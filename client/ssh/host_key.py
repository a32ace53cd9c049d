"""The key by which visitors' SSH clients recognise this server."""

import os
from pathlib import Path

import asyncssh

from ..errors import ClientError
from ..net.key_store import create_private_file

_MAX_FILE_BYTES = 64 * 1024


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """Return the key, making it on first use. Raise ClientError on failure.

    A damaged key is never replaced, since a new one makes every visitor's `ssh` raise an alarm.
    """
    try:
        if not os.path.lexists(path):
            key = asyncssh.generate_private_key("ssh-ed25519")
            create_private_file(path, key.export_private_key().decode("ascii"))
        if not path.is_file():
            raise ClientError(f"the SSH host key, {path}, is not a file")
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES)
    except OSError as error:
        raise ClientError(f"cannot keep the SSH host key in {path}: {error.strerror}") from None
    try:
        return asyncssh.import_private_key(data)
    except ValueError:
        raise ClientError(
            f"the SSH host key, {path}, is damaged; restore it, or delete it to have a new one "
            "made, which ssh will warn earlier visitors about"
        ) from None
