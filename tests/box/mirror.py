"""Serves, on loopback, all that an install downloads: Debian's packages, wheels and models."""

import hashlib
import os
import shutil
import ssl
import subprocess
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from assistant.cli.setup import fetch_files
from assistant.models import catalogue
from tests.support.live import CHECKOUT

GATEWAY, ADDRESS = "10.0.2.2", "10.0.2.100"  # as the box sees them
_LISTS = ("steps.sh", "box/places.sh", "requirements.txt")
_GATHER = """set -e
source /tmp/deploy/steps.sh; source /tmp/deploy/box/places.sh
apt-get update -qq
apt-get install -y --no-install-recommends --download-only "${BOX_PACKAGES[@]}" \
    "${PLAYING_PACKAGES[@]}"
mkdir -p /mirror/debs; cp /var/cache/apt/archives/*.deb /mirror/debs
apt-get install -y --no-install-recommends python3-venv apt-utils
cd /mirror/debs; apt-ftparchive packages . >Packages; apt-ftparchive release . >../Release
mv ../Release .
python3 -m venv /tmp/pip
/tmp/pip/bin/pip download --no-deps --prefer-binary -r /tmp/deploy/requirements.txt -d ../wheels
# What pip needs to build the one package that has no wheel.
/tmp/pip/bin/pip download setuptools wheel -d ../wheels
"""


def _downloads(held):
    """Yields every download in the catalogue, however it is grouped."""
    for each in held:
        if isinstance(each, catalogue.Download):
            yield each
        elif isinstance(each, tuple | dict):
            yield from _downloads(each.values() if isinstance(each, dict) else each)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Mirror(ExitStack):
    """Holds what `root` lacks for a box with no screen. Vosk's model is left to `--model`."""

    def __init__(self, root, scratch):
        super().__init__()
        self._folder, self.hosts, self.ports = scratch / "mirror", set(), {}
        self._gather_packages(root, scratch)
        self._gather_models()
        self.certificate, self._key = scratch / "mirror.pem", scratch / "mirror.key"
        names = ",".join(f"DNS:{host}" for host in self.hosts)
        request = ["req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj", "/CN=mirror"]
        files = ["-keyout", self._key, "-out", self.certificate]
        command = ["openssl", *request, "-addext", f"subjectAltName={names}", *files]
        subprocess.run(command, check=True, capture_output=True)

    def __enter__(self):
        secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        secure.load_cert_chain(self.certificate, self._key)
        for port in (80, 443):
            server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=self._folder))
            if port == 443:
                server.socket = secure.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=self.enter_context(server).serve_forever, daemon=True).start()
            self.callback(server.shutdown)
            self.ports[port] = server.server_port
        return self

    @property
    def network(self):
        """QEMU's `-nic` for a network that reaches this mirror and nothing else."""
        ways = [
            f"guestfwd=tcp:{ADDRESS}:{port}-cmd:socat -t 600 - TCP:127.0.0.1:{ours}"
            for port, ours in self.ports.items()
        ]
        return ",".join(["user", "model=virtio-net-pci", "restrict=on", "ipv6=off", *ways])

    def _gather_packages(self, blank, scratch):
        lists = b"".join((CHECKOUT / "deploy" / name).read_bytes() for name in _LISTS)
        kept = blank.folder / f"../mirror-{hashlib.sha256(lists).hexdigest()[:12]}"
        if not kept.exists():
            root = blank.copy(scratch / "gathering")
            shutil.copytree(CHECKOUT / "deploy", root / "/tmp/deploy")
            root.run("bash", "-c", _GATHER)
            shutil.move(root / "/mirror", kept)
            root.remove()
        shutil.copytree(kept, self._folder)

    def _gather_models(self):
        kept = Path(os.environ["RAVEN_TEST_CACHE"], "box", "downloads")
        for file in set(_downloads(vars(catalogue).values())) - {catalogue.VOSK}:
            fetch_files([file], kept / file.sha256)
            source = urlsplit(file.sources[0])
            served = self._folder / source.path.lstrip("/")
            served.parent.mkdir(parents=True, exist_ok=True)
            served.symlink_to(kept / file.sha256 / file.name)
            self.hosts.add(source.hostname)
