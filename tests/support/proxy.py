"""A loopback proxy in front of a server, whose connections a test can cut or stall."""

import select
import socket
import threading
import time
from contextlib import suppress

from . import PATIENCE


class Proxy:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.from_clients, self.from_server = bytearray(), bytearray()
        self.is_open = True  # Whether it takes new connections.
        self._partners, self._clients, self._stalled = {}, set(), set()
        self._lock, self._closing = threading.Lock(), False
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def cut(self):
        with self._lock:
            while self._partners:
                self._partners.popitem()[0].close()

    def stall(self, *, server_only=False):
        """What is sent on the present connections vanishes, and neither end is told."""
        with self._lock:
            self._stalled |= {
                end for end in self._partners if not (server_only and end in self._clients)
            }

    def close(self):
        self._closing = True
        self._thread.join(PATIENCE)
        self.cut()
        self._listener.close()

    def _relay(self):
        while not self._closing:
            with self._lock:
                heard = [end for end in self._partners if end not in self._stalled]
                for end in select.select([self._listener, *heard], [], [], 0)[0]:
                    self._accept() if end is self._listener else self._pass_on(end)
            time.sleep(0.002)

    def _accept(self):
        client = self._listener.accept()[0]
        with suppress(OSError):
            if self.is_open:
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._partners |= {client: server, server: client}
                self._clients.add(client)
                return
        client.close()

    def _pass_on(self, end):
        with suppress(OSError):
            if data := end.recv(65536):
                (self.from_clients if end in self._clients else self.from_server).extend(data)
                self._partners[end].sendall(data)
                return
        if end in self._partners:
            self._partners.pop(self._partners[end]).close()
            self._partners.pop(end).close()
