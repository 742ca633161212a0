"""Debian Trixie made to start as Raspberry Pi OS Lite does after the Imager, with no Raven."""

import os
from pathlib import Path

from tests.box.images import INSTANCE, Stick, add_kernel, pack
from tests.box.mirror import ADDRESS, GATEWAY
from tests.box.roots import Root, clean_root

# Raspberry Pi OS Lite has all of these.
_PACKAGES = ["cloud-init", "alsa-utils", "ca-certificates", "curl", "iproute2", "tzdata"]
_SEED = """datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware"}}
ssh_genkeytypes: []
system_info: {network: {renderers: [networkd], activators: [networkd]}}
"""
# With no count of instructions for a clock, emulation would trip limits that are set for a Pi.
_PATIENT = "[Service]\nTimeoutStartSec=infinity\nWatchdogSec=0\n"
IMAGERS_FILES = {
    "meta-data": f"instance-id: {INSTANCE}\n",
    "user-data": """#cloud-config
hostname: kitchen
users:
- {name: parent, shell: /bin/bash}
bootcmd:
- [touch, /run/imager-bootcmd]
runcmd:
- [touch, /var/lib/imager-runcmd]
""",
    "network-config": f"""network:
  version: 2
  ethernets:
    eth0:
      addresses: [10.0.2.15/24]
      routes: [{{to: 0.0.0.0/0, via: {GATEWAY}}}]
""",
}


def blank_root():
    """Returns the root, which is made once and kept. Change only copies of it."""
    kept = Path(os.environ["RAVEN_TEST_CACHE"], "box", "trixie-cloud-init")
    if not kept.exists():
        Root(draft := kept.with_suffix(".part")).remove()
        root = clean_root("trixie", draft)
        add_kernel(root)
        root.run("apt-get", "install", "-y", "--no-install-recommends", *_PACKAGES)
        root.run("apt-get", "clean")
        draft.rename(kept)
    return Root(kept)


def blank_image(mirror, folder):
    """Returns an image whose packages and models all come from the mirror."""
    root = blank_root().copy(folder / "root")
    root.run("sh", "-c", "rm -r /var/lib/apt/lists/* /usr/sbin/policy-rc.d /etc/dpkg/*.d/quick")
    root.write("/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg", _SEED)
    with (root / "/etc/fstab").open("a") as mounts:
        mounts.write("/dev/vdb1 /boot/firmware vfat defaults 0 0\n")
    waits = "[Unit]\nRequiresMountsFor=/boot/firmware\n"
    root.write("/etc/systemd/system/cloud-init-main.service.d/card.conf", waits)
    root.write("/etc/systemd/system/raven.service.d/patient.conf", _PATIENT)
    root.run("systemctl", "enable", "systemd-networkd")
    # A Pi has NetworkManager, which does not hold up the start of cloud-init.
    root.run("systemctl", "mask", "systemd-networkd-wait-online")

    root.write("/etc/apt/sources.list", f"deb [trusted=yes] http://{ADDRESS}/debs ./\n")
    # Compiling modules that Raven never imports would double the time spent in emulation.
    pip = f"no-index = yes\nfind-links = http://{ADDRESS}/wheels/\ntrusted-host = {ADDRESS}\n"
    root.write("/etc/pip.conf", f"[global]\n{pip}[install]\ncompile = no\n")
    root.write("/etc/hosts", f"127.0.0.1 localhost kitchen\n{ADDRESS} {' '.join(mirror.hosts)}\n")
    root.write("/etc/resolv.conf", "")
    root.write("/etc/mirror.pem", mirror.certificate.read_text())
    trusting = "[Manager]\nDefaultEnvironment=REQUESTS_CA_BUNDLE=/etc/mirror.pem\n"
    root.write("/etc/systemd/system.conf.d/mirror.conf", trusting + "DefaultTimeoutStartSec=900\n")
    image = pack(root, folder / "image")
    root.remove()
    return image


def written_card(file, ravens_files):
    """Returns the card's FAT partition, with the Imager's files and those in the folder."""
    card = Stick(file, megabytes=128)
    for name, text in IMAGERS_FILES.items():
        card.write(name, text.encode())
    for copied in ravens_files.iterdir():
        card.write(copied.name, copied.read_bytes())
    return card
