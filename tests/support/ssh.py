"""A server with its SSH gateway, and the two clients that visit it: OpenSSH's and asyncssh's."""

import re
import subprocess
from pathlib import Path

import asyncssh

from . import PATIENCE
from .processes import ServerProcess


class SshServer(ServerProcess):
    def __init__(self, *flags, **options):
        super().__init__("--ssh-port", 0, *flags, **options)

    def wait_until_listening(self):
        super().wait_until_listening()
        line = self.process.stdout.readline()
        self.ssh_port = int(re.search(r"ssh on 127\.0\.0\.1:(\d+)", line)[1])
        return self


def make_key(name):
    """Return the path of a new private key, in the current folder."""
    path = Path(f"{name}.key").absolute()
    path.touch(mode=0o600)
    path.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    return path


def openssh_options(*keys):
    """Return options with which OpenSSH uses nothing of the real user's, and only these keys."""
    settings = [
        f"UserKnownHostsFile={Path('known_hosts').absolute()}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        "LogLevel=ERROR",
        *(f"IdentityFile={key}" for key in keys or ["none"]),
    ]
    return ["-F", "/dev/null", *(f"-o{setting}" for setting in settings)]


def ssh_command(port, name, *words, keys=(), flags=()):
    options = [*map(str, flags), *openssh_options(*keys), "-p", str(port)]
    return ["ssh", *options, "--", f"{name}@127.0.0.1", *map(str, words)]


def run_ssh(port, name, *words, stdin="", **options):
    line = ssh_command(port, name, *words, **options)
    return subprocess.run(
        line, input=stdin, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )


def connect(port, name="ana", **options):
    """Connect with asyncssh, for what OpenSSH cannot be made to do. Without keys it is a guest."""
    defaults = {"client_keys": None, "password": "", "agent_path": None, "gss_host": None}
    return asyncssh.connect(
        "127.0.0.1", port, username=name, known_hosts=None, config=None, **defaults | options
    )
