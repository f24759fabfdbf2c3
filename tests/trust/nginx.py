"""Debian's nginx on loopback, with the server block that docs/operations.md gives."""

import re
import socket
import subprocess
from pathlib import Path

from tests.processes import free_port, wait_until

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"
# One process in the foreground, which writes only in its own folder.
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class Nginx:
    """Set `office_address` before starting it."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.address = f"https://127.0.0.1:{self.port}"
        self.certificate = folder / "certificate.pem"
        self.key = folder / "key.pem"

    def start(self):
        self.plain_port = free_port()
        self._make_certificate()
        (self.folder / "site.conf").write_text(self._documented_site())
        (self.folder / "nginx.conf").write_text(CONFIGURATION)
        command = ["/usr/sbin/nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.process = subprocess.Popen(command)
        wait_until(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _documented_site(self):
        """The manual's block, with only its addresses and the certificate's files changed."""
        (site,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
        changes = {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ssl;": f"listen 127.0.0.1:{self.port} ssl;",
            "/etc/ssl/certs/ratings.pem": str(self.certificate),
            "/etc/ssl/private/ratings.key": str(self.key),
        }
        for documented, here in changes.items():
            assert site.count(documented) == 1, documented
            site = site.replace(documented, here)
        assert site.count("proxy_pass") == site.count("proxy_pass http://127.0.0.1:8000;")
        site = site.replace("http://127.0.0.1:8000", self.office_address)
        assert site.count("listen ") == 2, "It must listen only on loopback"
        return site

    def _make_certificate(self):
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1"]
        command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        command += ["-keyout", self.key, "-out", self.certificate]
        subprocess.run(command, check=True, capture_output=True)

    def _listens(self):
        assert self.process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
