"""Debian roots to install into. A command's mounts and processes are its own, and end with it."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.support.live import copy_checkout
from tests.support.players import model_folder

SUITES = {"bookworm": "3.11", "trixie": "3.13"}
CLONE = "/home/parent/raven"
FAMILY = "/var/lib/raven"
MODEL = "/home/parent/speech model"

# What Raspberry Pi OS Lite has and the installer may count on. Python is left out on purpose.
_BASE = "systemd,systemd-sysv,udev,dbus,sudo,kmod"
APART = ["unshare", "--mount", "--pid", "--ipc", "--uts", "--fork", "--kill-child"]
_ENTER = (
    'mount -t proc proc "$0/proc" && mount -t tmpfs tmpfs "$0/dev/shm" && exec chroot "$0" "$@"'
)
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
    "PIP_CERT": _CERTIFICATES,
    "REQUESTS_CA_BUNDLE": _CERTIFICATES,
}


class Root:
    def __init__(self, folder):
        self.folder = Path(folder)

    def __truediv__(self, path):
        return self.folder / path.lstrip("/")

    def run(self, *command, exits=0, typed="", **environment):
        done = subprocess.run(
            [*APART, "sh", "-c", _ENTER, self.folder, *command],
            env=_ENVIRONMENT | environment,
            input=typed,
            capture_output=True,
            text=True,
            timeout=3600,
        )
        assert done.returncode == exits, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
        return done

    def sudo(self, script, *flags, exits=0):
        """As the parent's `sudo deploy/SCRIPT`. Returns what it told them."""
        parent = self.run("id", "-u", "parent").stdout.strip()
        return self.run(f"{CLONE}/deploy/{script}", *flags, exits=exits, SUDO_UID=parent).stderr

    def write(self, path, text, mode=0o644):
        file = self / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(mode)

    def copy(self, folder):
        subprocess.run(["cp", "--archive", "--reflink=auto", self.folder, folder], check=True)
        return Root(folder)

    def remove(self):
        subprocess.run(["rm", "-rf", "--one-file-system", self.folder], check=True)


def clean_root(suite, folder):
    """Returns clean Debian, which reaches the network as this machine does."""
    root = _bootstrapped(suite).copy(folder)
    for name in ("/etc/hosts", "/etc/resolv.conf"):
        shutil.copy(name, root / name)
    # A network that signs its own certificates must be trusted inside as it is outside.
    if Path(trusted := "/usr/local/share/ca-certificates").is_dir():
        shutil.copytree(trusted, root / trusted, dirs_exist_ok=True)
    root.write("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n", 0o755)  # apt starts no daemon
    root.write("/etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")
    return root


def fresh_card(suite, folder):
    """Clean Debian, with a parent who has cloned Raven and brought a speech model."""
    root = clean_root(suite, folder)
    root.run("useradd", "--create-home", "parent")
    copy_checkout(root / CLONE)
    shutil.copytree(model_folder(), root / MODEL)
    root.run("chown", "-R", "parent:", "/home/parent")
    (root / "/home/parent").chmod(0o700)  # as on Raspberry Pi OS
    return root


def _bootstrapped(suite):
    kept = Path(os.environ["RAVEN_TEST_CACHE"], "box", suite)
    if not kept.exists():
        draft = Root(kept.with_suffix(".part"))
        draft.remove()
        draft.folder.mkdir(parents=True)
        flags = ["--variant=minbase", f"--include={_BASE}"]
        subprocess.run([*APART, "debootstrap", *flags, suite, draft.folder], check=True)
        draft.folder.rename(kept)
    return Root(kept)
