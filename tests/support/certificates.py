"""Certificates, made afresh so that no key is kept in the repository."""

import datetime
import ipaddress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def certify(stem, hosts=("127.0.0.1",), *, issuer=None, days=1):
    """Returns the paths of the certificate and its key.

    `stem` is also the common name, and `issuer` is another result of this function. A certificate
    with `hosts=None` is an authority's.
    """
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN={stem}"), datetime.timedelta(days=1)
    issuer_name, issuer_key = name, key
    if issuer:
        issuer_name = x509.load_pem_x509_certificate(issuer[0].read_bytes()).subject
        issuer_key = serialization.load_pem_private_key(issuer[1].read_bytes(), None)
    builder = x509.CertificateBuilder(
        issuer_name, name, key.public_key(), 1, now - 9 * day, now + days * day
    )
    for extension, is_critical in _extensions(hosts, key, issuer_key):
        builder = builder.add_extension(extension, is_critical)
    certificate = builder.sign(issuer_key, hashes.SHA256())
    paths, pem = (Path(f"{stem}.crt"), Path(f"{stem}.key")), serialization.Encoding.PEM
    paths[0].write_bytes(certificate.public_bytes(pem))
    paths[1].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return paths


def _extensions(hosts, key, issuer_key):
    """Yields what the strict checks of Python 3.13 ask for, each with whether it is critical."""
    yield x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False
    yield x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key()), False
    if hosts is None:
        yield x509.BasicConstraints(ca=True, path_length=None), True
        signs_certificates = [False] * 5 + [True] + [False] * 3
        yield x509.KeyUsage(*signs_certificates), True
    elif hosts:
        yield x509.SubjectAlternativeName(map(_general_name, hosts)), False


def _general_name(host):
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
