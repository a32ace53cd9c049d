import os
from contextlib import closing

import pytest

from support import WORDS
from support.ssh import SshServer, ssh_command
from support.terminal import Terminal


@pytest.fixture
def start_ssh_server(words, cleanup):
    """Starts real servers with a gateway, on board1 with a short word list. None may crash."""

    def stop(server):
        assert "Traceback" not in server.stop()

    def start(*flags, defaults=("-b", "board1.txt", "--words", words), **options):
        server = SshServer(*defaults, *flags, **options)
        cleanup.callback(stop, server)
        return server.wait_until_listening()

    return start


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """A server for the tests that need no flags. Each of them plays in rooms of its own.

    If it ran an editor, that would make the file `edited` in its `folder`.
    """
    folder = tmp_path_factory.mktemp("ssh-server")
    (folder / "words.txt").write_text("\n".join(WORDS))
    env = {**os.environ, "HOME": str(folder), "EDITOR": f"touch {folder / 'edited'}"}
    for name in ("BOGGLE_PASSWORD", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
        env.pop(name, None)
    flags = ("-b", "board1.txt", "--words", folder / "words.txt", "--data", folder / "data")
    server = SshServer(*flags, env=env)
    server.folder = folder
    try:
        yield server.wait_until_listening()
    finally:
        assert "Traceback" not in server.stop()


@pytest.fixture
def visit(cleanup, terminal):
    """Runs OpenSSH's client in a real terminal."""

    def start(port, name, *words, keys=(), flags=(), **environment):
        line = ssh_command(port, name, *words, keys=keys, flags=["-t", *flags])
        return cleanup.enter_context(closing(Terminal(line, **environment)))

    return start
