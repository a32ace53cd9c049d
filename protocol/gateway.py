"""What a server and its SSH gateway, which is a process of its own, say to each other.

The server writes `GatewaySettings` as one line to the gateway's stdin, and the gateway answers
with one line on its stdout: `Listening` or `Failure`. For each visitor, the gateway then connects
to the server's visitors' listener, sends a `Preamble`, and speaks the ordinary protocol.

Both ends are always of the same release, so none of this has a version.
"""

import ipaddress
import json
import struct
from dataclasses import asdict, dataclass, field

VISITORS_HOST = "127.0.0.1"
PASS_BYTES = 32

# The size is fixed, so the server can read a preamble without reading any of the first frame.
_PREAMBLE = struct.Struct(f"{PASS_BYTES}s64p")
PREAMBLE_BYTES = _PREAMBLE.size


@dataclass(frozen=True)
class GatewayLimits:
    """For a count, 0 is no limit. A handshake lasts until the visitor has authenticated."""

    visitors: int
    visitors_per_address: int
    handshakes: int
    handshakes_per_address: int
    handshake_seconds: int


@dataclass(frozen=True)
class GatewaySettings:
    host: str  # The IP address to listen on. "::" means every interface, in IPv4 too if it can.
    port: int  # 0 takes a free one.
    host_key_path: str  # The gateway makes this file if it is missing.
    visitors_port: int  # The server's listener at VISITORS_HOST, which never uses TLS.
    gateway_pass: bytes = field(repr=False)  # It is new each time that the server starts.
    secret: bytes = field(repr=False)  # It lasts as long as the server's database.
    limits: GatewayLimits

    def encode(self) -> bytes:
        secrets = {"gateway_pass": self.gateway_pass.hex(), "secret": self.secret.hex()}
        return _json_line(asdict(self) | secrets)

    @classmethod
    def decode(cls, line: bytes) -> "GatewaySettings":
        """Return the settings, or raise ValueError if the line holds none."""
        try:
            fields = json.loads(line)
            fields["gateway_pass"] = bytes.fromhex(fields["gateway_pass"])
            fields["secret"] = bytes.fromhex(fields["secret"])
            fields["limits"] = GatewayLimits(**fields["limits"])
            return cls(**fields)
        except (KeyError, TypeError):
            raise ValueError("the line does not hold a gateway's settings") from None


@dataclass(frozen=True)
class Listening:
    port: int
    fingerprint: str  # The host key's, as OpenSSH shows it: "SHA256:...".


@dataclass(frozen=True)
class Failure:
    error: str  # One line for the person who runs the server.


def encode_reply(reply: Listening | Failure) -> bytes:
    return _json_line(asdict(reply))


def decode_reply(line: bytes) -> Listening | Failure:
    """Return the gateway's reply, or raise ValueError if the line holds none."""
    try:
        fields = json.loads(line)
        return Failure(**fields) if "error" in fields else Listening(**fields)
    except TypeError:
        raise ValueError("the line does not hold a gateway's reply") from None


@dataclass(frozen=True)
class Preamble:
    """Says whom a connection is for. The pass shows that it is the gateway that says so."""

    gateway_pass: bytes = field(repr=False)
    host: str  # The visitor's IP address, as the gateway's socket gives it.

    def encode(self) -> bytes:
        without_interface = self.host.partition("%")[0]
        return _PREAMBLE.pack(self.gateway_pass, without_interface.encode("ascii"))

    @classmethod
    def decode(cls, data: bytes) -> "Preamble":
        """Return the preamble, or raise ValueError. The caller must check its pass."""
        if len(data) != PREAMBLE_BYTES:
            raise ValueError(f"a preamble has {PREAMBLE_BYTES} bytes")
        gateway_pass, host = _PREAMBLE.unpack(data)
        return cls(gateway_pass, str(ipaddress.ip_address(host.decode("ascii"))))


def _json_line(fields: dict[str, object]) -> bytes:
    return json.dumps(fields).encode("ascii") + b"\n"
