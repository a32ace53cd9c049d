"""Which of a machine's addresses are shown, and to whom."""

from ipaddress import ip_address

import ifaddr
import pytest

from netboggle.cli.serving.interfaces import Interface, likely_addresses, read_interfaces
from netboggle.cli.serving.invitation import Invitation
from netboggle.protocol.addresses import address_of
from netboggle.protocol.gateway import Listening
from netboggle.server.net.sockets import Binding
from netboggle.server.net.tls import load_tls
from netboggle.server.requests.local_invitation import LocalInvitation

from support.certificates import certify

EVERYWHERE = Binding(ip_address("::"), is_dual_stack=True)
SSH = Listening(2222, "SHA256:abc")


def interfaces(text):
    pairs = (each.split("=") for each in text.split(", "))
    return [Interface(name, ip_address(address)) for name, address in pairs]


LAPTOP = interfaces(
    "lo=127.0.0.1, lo=::1, docker0=172.17.0.1, virbr0=192.168.122.1, eth0=10.0.0.5, "
    "wlan0=fe80::1, wlan0=2001:db8::5, wlan0=192.168.1.23, eth1=169.254.3.4"
)


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        (
            "tun0=192.168.9.2, eth0=203.0.113.5, en0=172.20.1.9",
            "172.20.1.9 203.0.113.5 192.168.9.2",
        ),
        ("Hyper-V Virtual Ethernet Adapter=192.168.80.1, Intel(R) Wi-Fi 6=10.1.2.3", "10.1.2.3"),
        ("br-0123456789ab=192.168.16.1, br-lan=192.168.1.1, br0=10.0.0.2", "192.168.1.1 10.0.0.2"),
        ("lo=127.0.0.1, eth0=169.254.3.4, eth0=fe80::1", "169.254.3.4"),
        ("docker0=172.17.0.1", "172.17.0.1"),
        ("docker0=172.17.0.1, eth0=2001:db8::5, eth0=2001:db8::6", "2001:db8::5"),
        (
            "a=10.0.0.1, b=10.0.0.1, c=10.0.0.2, d=10.0.0.3, e=10.0.0.4",
            "10.0.0.1 10.0.0.2 10.0.0.3",
        ),
        ("lo=127.0.0.1, lo=::1, eth0=0.0.0.0", ""),
    ],
)
def test_the_likeliest_addresses(machine, expected):
    assert list(map(str, likely_addresses(interfaces(machine), EVERYWHERE))) == expected.split()


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("0.0.0.0", ["192.168.1.23", "10.0.0.5", "attic"]),
        ("::", ["2001:db8::5", "attic"]),
        ("10.0.0.5", ["10.0.0.5"]),
    ],
)
def test_only_addresses_that_the_server_listens_on(host, expected):
    invitation = Invitation(host, Binding(ip_address(host)), "attic", interfaces=LAPTOP, ssh=SSH)
    message = invitation.message(99, has_password=False)
    assert message["hosts"] == message["ssh"]["hosts"] == expected


def test_what_the_server_prints():
    assert Invitation(None, EVERYWHERE, "attic", interfaces=LAPTOP, ssh=SSH).lines(99) == [
        "Boggle is listening on 0.0.0.0:99 (all interfaces)",
        "It also takes ssh on 0.0.0.0:2222 (all interfaces)",
        "Friends join with: boggle-client 192.168.1.23:99",
        "               or: boggle-client 10.0.0.5:99",
        "               or: boggle-client attic:99",
        "With nothing installed: ssh -p 2222 YOURNAME@192.168.1.23",
        "                    or: ssh -p 2222 YOURNAME@10.0.0.5",
        "                    or: ssh -p 2222 YOURNAME@attic",
        "The host key's fingerprint is SHA256:abc",
        "Ctrl-C stops the server.",
    ]


def test_a_certificate_narrows_the_hosts_for_clients_but_not_for_ssh(tmp_path):
    tls = load_tls(*certify("a", ["attic", "10.0.0.5"]))
    invitation = Invitation(None, EVERYWHERE, "attic", tls, tmp_path / "a.crt", LAPTOP, SSH)
    message = invitation.message(99, has_password=True)
    assert (message["hosts"], message["trust"]) == (["10.0.0.5", "attic"], "a.crt")
    assert message["ssh"]["hosts"][0] == "192.168.1.23"


def test_a_server_for_this_machine_invites_no_friends():
    invitation = Invitation("::1", Binding(ip_address("::1")), "attic", interfaces=LAPTOP)
    assert invitation.message(99, has_password=False) is None


def test_the_interfaces_are_read_from_the_system():
    assert ip_address("127.0.0.1") in [each.address for each in read_interfaces()]


def test_a_system_that_will_not_list_them(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert read_interfaces() == []


@pytest.mark.parametrize(
    ("hosts", "is_told"),
    [
        ("127.0.0.1 ::1 ::ffff:192.168.1.9 10.8.0.1 172.31.0.1 fe80::2%eth0 fd00::9", True),
        ("2001:db8::9", True),
        ("203.0.113.6 ::ffff:203.0.113.6 2001:db8:0:1::9 172.32.0.1 100.64.0.1", False),
    ],
)
def test_only_clients_on_a_local_network_are_told(hosts, is_told):
    invitation = LocalInvitation({"port": 1}, map(ip_address, ["203.0.113.5", "2001:db8::5"]))
    for host in hosts.split():
        assert (invitation.for_client(address_of(host)) is not None) == is_told, host
