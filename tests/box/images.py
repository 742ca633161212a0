"""Turns a Debian root into a disk that QEMU can boot, and makes USB sticks."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

# The guest agent runs the checks' commands, with nobody logged in.
_PACKAGES = ["linux-image-amd64", "initramfs-tools", "qemu-guest-agent", "e2fsprogs"]
_UNITS = "/etc/systemd/system"
_DISK = "8G"
_PARTITION = 1 << 20  # where it starts on a stick
NO_PIPER = "no_piper"  # a kernel flag
INSTANCE = "rpi-imager-1"  # the Imager names each card, for cloud-init
UINPUT, TAPS = "/usr/local/lib/uinput.py", "/run/taps"
_TOUCH_SCREEN = f"""[Unit]
Before=raven-screen.service
[Service]
Type=forking
ExecStart=python3 {UINPUT} touch {TAPS}
"""
_EMULATED_SCREEN = """[Unit]
Wants=touch-screen.service
[Service]
Environment=WLR_RENDERER=pixman
"""
_REMOVE_PIPER = f"""[Unit]
ConditionKernelCommandLine={NO_PIPER}
Before=raven.service
[Service]
Type=oneshot
ExecStart=find /opt/raven/models -name en_US-* -delete
"""
# One emulated core would start Raven before it had found the USB speaker.
_EMULATED = """[Unit]
Wants=systemd-udev-settle.service remove-piper.service
After=systemd-udev-settle.service
"""


def add_kernel(root):
    """What a Pi's firmware and Raspberry Pi OS would bring, with a virtual microphone."""
    root.write("/etc/initramfs-tools/conf.d/small", "MODULES=list\nCOMPRESS=gzip\n")
    root.write("/etc/initramfs-tools/modules", "virtio_pci\nvirtio_blk\next4\ncrc32c\n")
    root.run("apt-get", "update", "-qq")
    root.run("apt-get", "install", "-y", "--no-install-recommends", *_PACKAGES)
    root.write("/etc/fstab", "/dev/vda / ext4 defaults,noatime 0 1\n")
    root.write("/etc/hostname", "box\n")
    root.write("/etc/machine-id", "1" * 32 + "\n")
    # The microphone is card 0, as a Pi's HDMI socket is, so it is also a speaker that nobody hears.
    root.write("/etc/modules-load.d/box.conf", "snd-aloop\nuinput\n")
    root.write("/etc/modprobe.d/box.conf", "options snd-aloop index=0 pcm_substreams=1\n")
    # As Raspberry Pi OS has it.
    volatile = "[Journal]\nStorage=volatile\n"
    root.write("/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf", volatile)
    root.write(f"{_UNITS}/remove-piper.service", _REMOVE_PIPER)
    root.write(f"{_UNITS}/raven.service.d/emulated.conf", _EMULATED)
    root.write(UINPUT, Path(__file__).with_name("uinput.py").read_text())
    root.write(f"{_UNITS}/touch-screen.service", _TOUCH_SCREEN)
    root.write(f"{_UNITS}/raven-screen.service.d/emulated.conf", _EMULATED_SCREEN)
    root.run(
        "systemctl", "mask", "e2scrub_reap.service", "apt-daily.timer", "apt-daily-upgrade.timer"
    )


def pack(root, folder):
    """A folder with `disk`, `kernel` and `initrd`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, pattern in (("kernel", "vmlinuz-*"), ("initrd", "initrd.img-*")):
        [file] = (root / "/boot").glob(pattern)
        shutil.copy(file, folder / name)
    (folder / "disk").unlink(missing_ok=True)
    subprocess.run(["mke2fs", "-qt", "ext4", "-d", root.folder, folder / "disk", _DISK], check=True)
    return folder


class Stick:
    """A FAT32 stick with a partition table, read and written as a parent's computer would."""

    def __init__(self, file, megabytes=64):
        self.file = Path(file)
        self.file.write_bytes(b"")
        os.truncate(self.file, megabytes << 20)
        _quietly("sfdisk", self.file, input=f"start={_PARTITION // 512}, type=c\n")
        _quietly("mkfs.vfat", "-F", "32", f"--offset={_PARTITION // 512}", self.file)

    def reformat(self, kind):
        """With no partition table."""
        _quietly("wipefs", "--all", "--force", self.file)
        _quietly(f"mkfs.{kind}", self.file)

    def write(self, name, content):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            self._mtools("mcopy", "-s", "-o", Path(folder, Path(name).parts[0]), "::/")

    def read(self, name):
        return self._mtools("mtype", f"::/{name}")

    def mark_dirty(self):
        """As a computer leaves a stick that was pulled out without being ejected."""
        with self.file.open("rb+") as file:
            file.seek(_PARTITION + 0x41)
            file.write(b"\1")

    def fill(self):
        free = re.search(rb"([\d ]+) bytes free", self._mtools("mdir", "::/"))[1]
        self.write("film.mp4", bytes(int(free.replace(b" ", b""))))

    @property
    def is_clean(self):
        """Whether a computer would take it without offering to repair it."""
        with tempfile.NamedTemporaryFile() as partition:
            Path(partition.name).write_bytes(self.file.read_bytes()[_PARTITION:])
            return subprocess.run(["fsck.vfat", "-n", partition.name]).returncode == 0

    def _mtools(self, tool, *arguments):
        command = [tool, "-i", f"{self.file}@@{_PARTITION}", *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def _quietly(*command, **options):
    subprocess.run(command, check=True, capture_output=True, text=True, **options)
