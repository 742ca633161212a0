"""Raven's recognisers and voice on a Pi 5's processor and page size, emulated."""

import base64
import io
import json
import re
import shutil
import subprocess

import soundfile

from assistant.models import catalogue, places
from tests.box.arm64 import SPEAK, arm64_root, download_wheels
from tests.support.live import transcribe
from tests.support.players import record

# The whole root is in memory, so that the kernel needs no modules.
INIT = f"""#!/usr/bin/busybox sh
busybox mount -t proc none /proc
busybox mount -t sysfs none /sys
busybox mount -t devtmpfs none /dev
export PATH=/usr/bin HOME=/root RAVEN_MODELS=/models RAVEN_MODEL=/vosk ORT_DISABLE_TELEMETRY=1
python3 -c 'import mmap, platform; print("machine:", platform.machine(), mmap.PAGESIZE)'
python3 -c 'from assistant.cli.main import main; main()' play horrified --heroes fighter \\
    --dice table --audio /players.wav --json </dev/null
python3 /speak.py /models/{catalogue.PIPER[0].name} 'Open the door.'
echo "said: $(busybox base64 -w0 /said.wav)"
busybox poweroff -f
"""
QEMU = ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a76", "-m", "6G", "-nic", "none"]
# The clock counts instructions, so that a busy host trips none of Raven's time limits.
QEMU += ["-icount", "shift=0"]


def test_with_16k_pages_raven_hears_with_both_recognisers_and_speaks(tmp_path):
    wheels = download_wheels("trixie", tmp_path / "wheels")
    packages = ["busybox-static", "linux-image-arm64-16k"]
    root = arm64_root("trixie", wheels, tmp_path / "root", *packages)
    [kernel] = (root / "/boot").glob("vmlinuz-*")
    kernel = shutil.move(kernel, tmp_path)
    shutil.rmtree(root / "/usr/lib/modules")
    shutil.copytree(places.models_folder(), root / "/models")
    root.write("/init", INIT, 0o755)
    root.write("/speak.py", SPEAK)
    # The second is in no grammar, so it needs Moonshine and the matcher.
    record(["fight", "oh look, I think that one is a three"], root / "/players.wav")
    pack = "find . | cpio --quiet --create --format=newc >../initrd"
    subprocess.run(pack, shell=True, cwd=root.folder, check=True)
    root.remove()

    boot = ["-kernel", kernel, "-initrd", tmp_path / "initrd", "-append", "quiet panic=-1"]
    screen = ["-display", "none", "-serial", f"file:{tmp_path / 'log'}", "-no-reboot"]
    subprocess.run([*QEMU, *boot, *screen], stdin=subprocess.DEVNULL, check=True, timeout=3600)
    (tmp_path / "initrd").unlink()
    log = (tmp_path / "log").read_text(errors="replace")
    assert "machine: aarch64 16384" in log
    [warning] = re.findall("raven: .*", log)  # a model that had not loaded would add one
    assert "The loudspeaker needs PortAudio" in warning
    replies = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert [reply["heard"] for reply in replies] == [None, "fight", "three"]
    said = io.BytesIO(base64.b64decode(re.search("said: (.*)", log)[1]))
    assert "door" in transcribe(*soundfile.read(said, dtype="float32"))
