"""What a server tells its host to pass on, and that the command in it works."""

import shlex
import shutil
import ssl
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import pytest

from netboggle.cli.serving.invitation import Invitation, file_to_trust
from netboggle.server.errors import InputError
from netboggle.server.net.sockets import Binding
from netboggle.server.net.tls import load_tls

from support import PATIENCE
from support.certificates import certify
from support.platforms import IS_WINDOWS
from support.processes import run

EVERYWHERE = (None, Binding(ip_address("::"), is_dual_stack=True))
ALL_IPV4 = ("0.0.0.0", Binding(ip_address("0.0.0.0")))
STUDY = ("study", Binding(ip_address("192.0.2.7")))
LOOPBACK = ("127.0.0.1", Binding(ip_address("127.0.0.1")))
FRIENDS = "Friends join with: boggle-client "
HERE = "In another terminal, type: boggle-client "


def invite(files, where=EVERYWHERE, machine="attic", port=99):
    tls = load_tls(*files)
    return Invitation(*where, machine, tls, file_to_trust(tls, Path())).lines(port)


def arguments_in(line):
    if IS_WINDOWS:
        line = line.replace("\\", "/")  # There a backslash escapes nothing.
    return shlex.split(line.partition("boggle-client ")[2])


def joined(certificate, key):
    both = Path("both.pem")
    both.write_bytes(key.read_bytes() + certificate.read_bytes())
    return both


@pytest.mark.parametrize(
    ("where", "listening", "joining"),
    [
        (EVERYWHERE, "0.0.0.0:99 (all interfaces)", FRIENDS + "attic:99"),
        (("0", ALL_IPV4[1]), "0.0.0.0:99 (all interfaces, IPv4 only)", FRIENDS + "attic:99"),
        (("::1", Binding(ip_address("::1"))), "[::1]:99 (this machine only)", HERE + "[::1]:99"),
        (("attic", LOOPBACK[1]), "attic:99 (this machine only)", HERE + "attic:99"),
        (("192.0.2.7", STUDY[1]), "192.0.2.7:99", FRIENDS + "192.0.2.7:99"),
    ],
)
def test_without_tls(where, listening, joining):
    lines = Invitation(*where, "attic").lines(99)
    assert lines == [f"Boggle is listening on {listening}", joining, "Ctrl-C stops the server."]


@pytest.mark.parametrize(
    ("hosts", "where", "machine", "expected"),
    [
        (["other", "ATTIC"], EVERYWHERE, "attic", FRIENDS + "attic"),
        (["*.home.test"], EVERYWHERE, "attic.home.test", FRIENDS + "attic.home.test"),
        (["www.test", "attic.test"], EVERYWHERE, "attic", FRIENDS + "attic.test"),
        (["localhost", "*.home.test", "home.test"], EVERYWHERE, "attic", FRIENDS + "home.test"),
        (["127.0.0.1", "2001:db8::7"], EVERYWHERE, "attic", FRIENDS + "[2001:db8::7]"),
        (["2001:db8::7", "192.0.2.7"], ALL_IPV4, "attic", FRIENDS + "192.0.2.7"),
        ([], EVERYWHERE, "attic", FRIENDS + "common"),
        (["attic", "192.0.2.7", "study"], STUDY, "attic", FRIENDS + "study"),
        (["attic", "192.0.2.7"], STUDY, "attic", FRIENDS + "192.0.2.7"),
        (["localhost"], EVERYWHERE, "attic", HERE + "localhost"),
        (["attic", "localhost"], LOOPBACK, "attic", HERE + "localhost"),
    ],
)
def test_the_host_is_one_that_the_certificate_covers(hosts, where, machine, expected):
    assert invite(certify("common", hosts), where, machine)[1].startswith(f"{expected}:99 --trust")


def test_the_host_is_told_what_the_server_cannot_know_or_do():
    assert "must lead to this machine" in "".join(invite(certify("a", ["games.test"])))
    assert "must lead" not in "".join(invite(certify("a", ["attic"])))
    assert "No address for friends fits" in "".join(invite(certify("a", ["localhost"])))


@pytest.mark.parametrize(
    ("common_name", "hosts", "where", "machine", "named"),
    [
        ("attic", ["*.home.test"], EVERYWHERE, "attic", "*.home.test"),
        ("a", ["*.home.test"], EVERYWHERE, "up.attic.home.test", "*.home.test"),
        ("a", ["*.local"], EVERYWHERE, "attic.local", "*.local"),
        ("a", ["::1"], ALL_IPV4, "attic", "::1"),
        ("a", ["localhost"], STUDY, "attic", "localhost"),
        ("a", ["games.test", "192.0.2.7"], LOOPBACK, "attic", "games.test, 192.0.2.7"),
        ("a", list("bcdefg"), LOOPBACK, "attic", "b, c, d, e, f and others"),
        ("a", ["a;b\x1b"], EVERYWHERE, "attic", "a;b"),
        ("My Server", [], EVERYWHERE, "attic", "My Server"),
        ("127.0.0.1", [], LOOPBACK, "attic", "no host"),
    ],
)
def test_no_command_is_given_if_no_host_fits(common_name, hosts, where, machine, named):
    lines = invite(certify(common_name, hosts), where, machine)
    assert lines[1].startswith("No address fits.")
    assert lines[1].endswith(f"it names {named}.")
    assert "boggle-client" not in "".join(lines)


def test_an_expired_certificate():
    lines = invite(certify("a", ["attic"], days=-1))
    assert "expired" in lines[1]
    assert "boggle-client" not in "".join(lines)


def test_a_certificate_that_is_alone_in_its_file_is_handed_out_as_it_is():
    lines = invite(certify("a", ["attic"]))
    assert lines[1] == FRIENDS + "attic:99 --trust a.crt"
    assert lines[2].endswith(str(Path("a.crt").absolute()))


@pytest.mark.parametrize("case", ["no --key", "--key too", "unmarked key", "key's name", "-name"])
def test_any_other_file_is_replaced_by_a_copy_of_the_certificate(case):
    certificate, key = certify("a", ["attic"])
    alone = ssl.PEM_cert_to_DER_cert(certificate.read_text())
    if case == "no --key":
        files = joined(certificate, key), None
    elif case == "--key too":
        files = joined(certificate, key), key
    elif case == "unmarked key":
        certificate.write_text(certificate.read_text() + key.read_text().split("-----")[2])
        files = certificate, key
    elif case == "key's name":
        Path("public").mkdir()
        files = certificate.rename("public" / key), key
    else:
        files = certificate.rename("-a.crt"), key

    lines = invite(files)
    trusted = Path(arguments_in(lines[1])[-1])
    assert trusted.read_text() == ssl.DER_cert_to_PEM_cert(alone)
    assert files[0].name not in "".join(lines)


def test_a_copy_that_cannot_be_written():
    tls = load_tls(joined(*certify("a")), None)
    with pytest.raises(InputError, match="cannot copy the certificate"):
        file_to_trust(tls, Path("missing"))


@pytest.mark.parametrize("case", ["one file", "private authority", "system's authority"])
def test_the_printed_command_connects(case, start_server, monkeypatch):
    authority = certify("authority", None)
    if case == "system's authority":
        monkeypatch.setenv("SSL_CERT_FILE", str(authority[0]))
    if case == "one file":
        flags = "--cert", joined(*certify("a", ["localhost"])), "--data", "my data"
    else:
        certificate, key = certify("a", issuer=authority)
        flags = "--cert", certificate, "--key", key

    arguments = arguments_in(start_server(*flags).process.stdout.readline())
    assert ("--tls" in arguments) == (case == "system's authority")
    assert "both.pem" not in "".join(arguments)
    assert "You found 1 of" in run("boggle-client", *arguments, stdin="friend").stdout


def test_a_friend_connects_with_the_command_and_the_file(start_server):
    both = joined(*certify("a", ["*.home.test"]))
    server = start_server("--cert", both)
    lines = invite((both, None), machine="attic.home.test", port=server.port)
    Path("friend").mkdir()
    shutil.copy(lines[2].partition(": ")[2], "friend")
    client_whose_names_all_lead_here = (
        "import socket, sys; real = socket.getaddrinfo;"
        "socket.getaddrinfo = lambda host, *rest: real('127.0.0.1', *rest);"
        "from netboggle.cli.client import main; sys.exit(main())"
    )
    line = [sys.executable, "-c", client_whose_names_all_lead_here, *arguments_in(lines[1])]
    played = subprocess.run(
        line, cwd="friend", input="friend", capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert "You found 1 of" in played.stdout
