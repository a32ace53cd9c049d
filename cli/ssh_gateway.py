"""The SSH gateway's process, which `boggle-server --ssh-port` starts.

It reads its settings from stdin, answers on stdout, and runs until stdin closes.
"""

import asyncio
import gc
import logging
import signal
import sys
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from ..client.ssh.gateway import Gateway
from ..protocol.errors import UserFacingError
from ..protocol.gateway import Failure, GatewaySettings, Listening, encode_reply
from ..server.errors import InputError
from ..server.net import sockets
from .common import runner, signals
from .serving.gc_tuning import collect_after_growth, collect_sparingly
from .serving.server_log import NonBlockingLogHandler

Result = TypeVar("Result")


def main() -> int:
    return runner.run("boggle-server's SSH gateway", _run)


def _run() -> None:
    try:
        settings = GatewaySettings.decode(sys.stdin.buffer.readline())
    except ValueError:
        raise InputError("it has no settings; start it with boggle-server --ssh-port") from None
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the server says when to stop.
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)  # So it does on Ctrl-Break.
    logging.basicConfig(level=logging.INFO, handlers=[NonBlockingLogHandler()])
    logging.getLogger("asyncssh").setLevel(logging.ERROR)
    sockets.raise_descriptor_limit()

    # The loop has a thread of its own. On the main thread, each visitor's prompt_toolkit would take
    # over this process's signals.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def run_on_loop(coroutine: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    try:
        gateway = Gateway(settings)
        listener = sockets.listen(settings.host, settings.port, flag="--ssh-port")
    except UserFacingError as error:
        _reply(Failure(str(error)))
        return
    listening = run_on_loop(gateway.start(listener))
    collecting = asyncio.run_coroutine_threadsafe(_collect_garbage(), loop)
    with signals.unwinding():
        try:
            _reply(listening)
            sys.stdin.buffer.read()
        finally:
            collecting.cancel()
            run_on_loop(gateway.stop())


async def _collect_garbage() -> None:
    # Redrawing keeps every visitor's page young, so even a collection of the young objects would
    # hold up all their keys. Python would start several a second, and find next to nothing.
    gc.disable()
    await asyncio.gather(collect_sparingly(), collect_after_growth())


def _reply(reply: Listening | Failure) -> None:
    sys.stdout.buffer.write(encode_reply(reply))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    sys.exit(main())
