"""A `rediss://` broker is trusted only with a good certificate for its name."""

import subprocess

import pytest

from tests.processes import free_port, wait_until

pytestmark = pytest.mark.services

CONNECT = """
from common.tasks.app import app
try:
    app.connection_for_write().ensure_connection(max_retries=0)
    print("connected")
except Exception as cause:
    print(cause)
"""


@pytest.fixture
def certificate(tmp_path):
    """Self-signed, for the name `localhost` only."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(f"{request} {subject}".split(), cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "cert.pem"


@pytest.fixture
def port(certificate, tmp_path):
    port = free_port()
    log = tmp_path / "redis.log"
    log.touch()
    server = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --logfile redis.log"
    tls = "--tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no"
    with subprocess.Popen(f"{server} {tls}".split(), cwd=tmp_path) as redis:
        try:
            wait_until(lambda: "Ready to accept" in log.read_text())
            yield port
        finally:
            redis.terminate()


def test_the_certificate_and_its_name_are_verified(new_office, certificate, port):
    def connect(url, **settings):
        return new_office(DATABASE_URL="", REDIS_URL=url, **settings).python(CONNECT)

    trusted = f"?ssl_ca_certs={certificate}"
    assert "CERTIFICATE_VERIFY_FAILED" in connect(f"rediss://localhost:{port}/0")
    assert connect(f"rediss://localhost:{port}/0{trusted}") == "connected"
    assert connect(f"rediss://localhost:{port}/0", SSL_CERT_FILE=str(certificate)) == "connected"
    assert "mismatch" in connect(f"rediss://127.0.0.1:{port}/0{trusted}")
