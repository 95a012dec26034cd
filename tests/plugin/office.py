"""An office's network on loopback: proxies that want a login, and a certificate of its own."""

import select
import socket
import ssl
import struct
import subprocess
from base64 import b64decode, b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import StreamRequestHandler

from qgis.core import QgsApplication, QgsNetworkAccessManager, QgsProcessingFeedback
from qgis.PyQt.QtNetwork import QNetworkProxy, QSslCertificate

HOST = "files.office.test"  # which only the proxies can find
USER, PASSWORD = "me", "p@ss"  # pragma: allowlist secret


class When(QgsProcessingFeedback):
    """Acts once, when the log first shows a text."""

    def __init__(self, text, action):
        super().__init__()
        self.text, self.action = text, action

    def pushInfo(self, info):
        if self.text and self.text in info:
            self.text = None
            self.action(self)

    setProgressText = pushInfo


def certified(folder):
    """A server's TLS context for HOST, and its certificate, which nothing trusts yet."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
    )
    command = ["openssl", *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, QSslCertificate(certificate.read_bytes())


@contextmanager
def trusted(certificate):
    """As under Options, Authentication, Manage Certificates."""
    manager = QgsApplication.authManager()
    assert manager.storeCertAuthority(certificate)
    manager.rebuildCaCertsCache(), manager.rebuildTrustedCaCertsCache()
    try:
        yield
    finally:
        manager.removeCertAuthority(certificate)
        manager.rebuildCaCertsCache(), manager.rebuildTrustedCaCertsCache()


@contextmanager
def through(kind, port):
    manager = QgsNetworkAccessManager.instance()
    manager.setFallbackProxyAndExcludes(
        QNetworkProxy(kind, "127.0.0.1", port, USER, PASSWORD), [], []
    )
    try:
        yield
    finally:
        manager.setFallbackProxyAndExcludes(QNetworkProxy(), [], [])


def _tunnel(client, port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
        while ready := select.select([client, server], [], [], 2)[0]:
            if not (content := ready[0].recv(2**16)):
                break
            (server if ready[0] is client else client).sendall(content)


class Socks(StreamRequestHandler):
    def handle(self):
        def counted():
            return self.rfile.read(self.rfile.read(1)[0])

        self.rfile.read(1), counted()
        self.wfile.write(b"\5\2")
        _, user, password = self.rfile.read(1), counted(), counted()
        if (user.decode(), password.decode()) == (USER, PASSWORD):
            self.wfile.write(b"\1\0")
            _, _, port = self.rfile.read(4), counted(), int.from_bytes(self.rfile.read(2))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            _tunnel(self.connection, port)


class Ntlm(BaseHTTPRequestHandler):
    """It goes through NTLM's three messages, and checks the name in the last."""

    protocol_version = "HTTP/1.1"

    def do_CONNECT(self):
        scheme, _, token = self.headers.get("Proxy-Authorization", "").partition(" ")
        message = b64decode(token) if scheme == "NTLM" else b""
        if message[8:9] == b"\3" and USER.encode("utf-16-le") in message:
            self.send_response(200)
            self.end_headers()
            _tunnel(self.connection, int(self.path.partition(":")[2]))
            self.close_connection = True
            return
        challenge = b"NTLMSSP\0" + struct.pack(
            "<IHHII8s8xHHI", 2, 0, 0, 48, 0x201, b"a" * 8, 0, 0, 48
        )
        self.send_response(407)
        offer = f"NTLM {b64encode(challenge).decode()}" if message else "NTLM"
        self.send_header("Proxy-Authenticate", offer)
        self.send_header("Content-Length", "0")
        self.end_headers()
