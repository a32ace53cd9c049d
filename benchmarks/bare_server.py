"""A minimal, fast asyncio server that only looks words up, as a baseline for load.py."""

import asyncio
import struct

import msgpack

from netboggle.server.dictionary.wordlist import SHIPPED_WORDS
from netboggle.server.net.sockets import raise_descriptor_limit

BOARD = [list(row) for row in ("FROO", "YIES", "LDNT", "AERE")]
WORDS = frozenset(SHIPPED_WORDS.read_text().split())
LENGTH = struct.Struct(">I")
HEADER_SIZE = LENGTH.size
BUFFER = memoryview(bytearray(64 * 1024))
pack = msgpack.Packer().pack


class Lookup(asyncio.BufferedProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport
        self.unread = bytearray()

    def get_buffer(self, sizehint: int) -> memoryview:
        return BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        unread = self.unread
        unread += BUFFER[:nbytes]
        while len(unread) >= HEADER_SIZE:
            end = HEADER_SIZE + LENGTH.unpack_from(unread)[0]
            if len(unread) < end:
                break
            message = msgpack.unpackb(unread[HEADER_SIZE:end])
            del unread[:end]
            if message["type"] == "guess":
                word = message["word"]
                reply = {
                    "type": "verdict",
                    "word": word,
                    "id": message["id"],
                    "valid": word in WORDS,
                }
            elif message["type"] == "ready":
                reply = {"type": "round", "id": 1, "board": BOARD}
            else:
                continue
            payload = pack(reply)
            self.transport.write(LENGTH.pack(len(payload)) + payload)


async def main() -> None:
    raise_descriptor_limit()
    server = await asyncio.get_running_loop().create_server(Lookup, "127.0.0.1", 0, backlog=4096)
    print("listening on {}:{}".format(*server.sockets[0].getsockname()), flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
