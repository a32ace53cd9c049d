import ipaddress

import pytest

from netboggle.protocol.gateway import (
    PASS_BYTES,
    PREAMBLE_BYTES,
    Failure,
    GatewayLimits,
    GatewaySettings,
    Listening,
    Preamble,
    decode_reply,
    encode_reply,
)

PASS = bytes(range(PASS_BYTES))
SETTINGS = GatewaySettings(
    "::", 2222, "/donn\udce9es/a\nb", 4000, PASS, b"\0secret", GatewayLimits(1, 2, 3, 4, 5)
)


def test_settings_are_one_line_whatever_the_path():
    (line,) = SETTINGS.encode().splitlines()
    assert GatewaySettings.decode(line) == SETTINGS


def test_secrets_stay_out_of_a_repr():
    assert "secret" not in repr(SETTINGS)
    assert "pass" not in repr(SETTINGS) + repr(Preamble(PASS, "::1"))


@pytest.mark.parametrize("reply", [Listening(2222, "SHA256:abc"), Failure("port 22 is in use")])
def test_a_reply_comes_back_as_it_was(reply):
    assert decode_reply(encode_reply(reply)) == reply


@pytest.mark.parametrize("decode", [GatewaySettings.decode, decode_reply, Preamble.decode])
@pytest.mark.parametrize("data", [b"", b"7", b"[]", b"{}", b"\xff", bytes(PREAMBLE_BYTES)])
def test_anything_else_is_a_value_error(decode, data):
    with pytest.raises(ValueError, match=r"."):
        decode(data)


@pytest.mark.parametrize("host", ["192.0.2.7", "::ffff:192.0.2.7", "fe80::1%" + "x" * 99])
def test_a_preamble_has_one_size(host):
    data = Preamble(PASS, host).encode()
    assert len(data) == PREAMBLE_BYTES
    preamble = Preamble.decode(data)
    assert preamble.gateway_pass == PASS
    assert ipaddress.ip_address(preamble.host) == ipaddress.ip_address(host.partition("%")[0])
