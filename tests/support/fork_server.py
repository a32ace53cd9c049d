"""A program that imports netboggle once, and then forks each command that the tests ask for.

Imports are most of a command's time. A forked command is still a process of its own, which runs the
installed script and exits through Python's usual clean-up. `forked.py` is the other end.
"""

import gc
import json
import os
import runpy
import socket
import sys
import time
from contextlib import suppress
from importlib import import_module

PRELOADED = ("boggle", "client", "server", "playing.local_game", "playing.local_saves")


def wait_for_request(control):
    """Fork for each request. Only the forks return, each with its request's file descriptors."""
    while descriptors := socket.recv_fds(control, 1, 4)[1]:
        if os.fork() == 0:
            control.close()
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:  # This reaps the forks that have ended.
                pass
    os._exit(0)


def report_on(pid, channel):
    """Tell the test the command's id, and later its exit code."""
    try:
        channel.sendall(b"%d\n" % pid)
        # The command is not reaped until the test hangs up, so no other process can take its id.
        ending = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        is_exit = ending.si_code == os.CLD_EXITED
        channel.sendall(b"%d\n" % (ending.si_status if is_exit else -ending.si_status))
        channel.recv(1)
    finally:
        os.waitpid(pid, 0)
        os._exit(0)


def become_command(request, streams):
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.chdir(request["folder"])
    os.umask(request["umask"])
    os.environ.clear()
    os.environ.update(request["environment"])
    time.tzset()
    sys.argv[:] = request["arguments"]
    runpy.run_path(sys.argv[0], run_name="__main__")


def main():
    for name in PRELOADED:
        import_module(f"netboggle.cli.{name}")
    gc.freeze()
    channel_descriptor, *streams = wait_for_request(socket.socket(fileno=int(sys.argv[1])))
    with socket.socket(fileno=channel_descriptor) as channel:
        with channel.makefile() as lines:
            request = json.loads(lines.readline())
        if pid := os.fork():
            for descriptor in streams:
                os.close(descriptor)
            report_on(pid, channel)
    become_command(request, streams)


if __name__ == "__main__":
    main()
