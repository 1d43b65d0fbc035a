"""What stands between players, nodes and Postgres in production: Caddy and PgBouncer."""

import ssl
import tempfile
from pathlib import Path

from tests.support.process import Process, unprivileged
from tests.support.tools import ROOT, require
from tests.support.waiting import LOOPBACK, free_port, is_listening


class _Gateway(Process):
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="hako-gateway-")
        self.folder, self.port = Path(self._folder.name), free_port()

    def start(self):
        self.launch().wait_for(lambda: is_listening(self.port), "listening")
        return self

    def close(self):
        super().close()
        self._folder.cleanup()


class PgBouncer(_Gateway):
    """In transaction mode, with so few connections that clients must share them."""

    def __init__(self, postgres):
        program = require("pgbouncer", "`apt install pgbouncer` or `brew install pgbouncer`")
        super().__init__()
        self._postgres = postgres
        config = self.folder / "pgbouncer.ini"
        config.write_text(
            f"[databases]\n* = host={LOOPBACK} port={postgres.port} user=hako\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
        )
        Process.__init__(self, [program, config], **unprivileged(self.folder))

    def url(self, direct):
        return direct.replace(str(self._postgres.port), str(self.port))


class Caddy(_Gateway):
    """deploy/Caddyfile on loopback, with a certificate from an authority that only `context` trusts."""

    def __init__(self, ports):
        program = require("caddy", "`apt install caddy` or `brew install caddy`")
        super().__init__()
        self.url = f"https://{LOOPBACK}:{self.port}"
        options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"]
        options += [f"default_bind {LOOPBACK}", f"storage file_system {self.folder}"]
        config = self.folder / "Caddyfile"
        config.write_text("{\n" + "\n".join(options) + "\n}\n" + (ROOT / "deploy/Caddyfile").read_text())
        nodes = " ".join(f"{LOOPBACK}:{port}" for port in ports)
        env = {"HOME": str(self.folder), "HAKO_DOMAIN": self.url, "HAKO_NODES": nodes}
        Process.__init__(self, [program, "run", "--config", config], env=env)

    def start(self):
        super().start().wait_for_output("certificate obtained successfully")
        self.context = ssl.create_default_context(cafile=self.folder / "pki/authorities/local/root.crt")
        # The blocking websocket client reads and writes one TLS socket from two threads, and TLS 1.3
        # sends session tickets just as the first request goes out.
        self.context.maximum_version = ssl.TLSVersion.TLSv1_2
        self.wait_for(self._shakes_hands, "serving its certificate")
        return self

    def _shakes_hands(self):
        try:
            return ssl.get_server_certificate((LOOPBACK, self.port))
        except OSError:
            return None
