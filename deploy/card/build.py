"""Writes the two files that make a Pi install Raven by itself. `deploy/make-card` runs this."""

import base64
import io
import sys
import tarfile
import textwrap
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import soundfile
import soxr
import typer

from assistant.cli.setup import fetch_files
from assistant.errors import UserError
from assistant.models import catalogue, places
from assistant.speaking.mixing import RATE, silence
from assistant.speaking.voices import choose_voice

_HERE = Path(__file__).parent
_CHECKOUT = _HERE.parent.parent
HOOK, PACK = "vendor-data", "raven.pack"  # no browser or Finder unpacks a file of that name
_LEAD_IN = 1.0  # seconds; an HDMI screen swallows as much
_SMALL_RATE = 11025  # for the sound inside the hook, which cloud-init copies at every boot


class Message(NamedTuple):
    spoken: str
    advice: str


def messages() -> dict[str, Message]:
    lines = (_HERE / "messages.txt").read_text().splitlines()
    rows = [[part.strip() for part in line.split("|")] for line in lines if line[0] != "#"]
    return {name: Message(spoken, advice) for name, spoken, advice in rows}


def render() -> dict[str, bytes]:
    """Returns each message as a WAV file, since a fresh card has no speech engine."""

    def refuse(fault: str) -> None:
        raise UserError(fault)

    fetch_files(catalogue.PIPER, places.models_folder())
    sounds = {}
    with closing(choose_voice("piper", places.piper_voice(), refuse)) as voice:
        for name, message in messages().items():
            speech = voice.render(message.spoken)
            assert speech is not None  # nothing drops it
            rate, depth = (_SMALL_RATE, "PCM_U8") if name == "damaged" else (RATE, "PCM_16")
            samples = soxr.resample(np.concatenate([silence(_LEAD_IN), speech]), RATE, rate)
            soundfile.write(file := io.BytesIO(), samples.clip(-1, 1), rate, depth, format="WAV")
            sounds[name] = file.getvalue()
    return sounds


def hook(damaged_sound: bytes) -> bytes:
    """Returns vendor-data. It has to be able to say that the other file is damaged."""
    script = (_HERE / "hook").read_text()
    script = script.replace("source telling.sh\n", (_HERE / "telling.sh").read_text())
    sound = textwrap.wrap(base64.b64encode(damaged_sound).decode(), 92)
    note = f"#note {PACK} is missing or damaged. {messages()['damaged'].advice}"
    lines = ["#cloud-boothook", script, note, *(f"#sound {line}" for line in sound), ""]
    return "\n".join(lines).encode()


def pack(files: dict[str, bytes]) -> bytes:
    """Returns an archive of Raven's sources and those files."""

    def tidied(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "root", "root"
        entry.mode = 0o755 if entry.mode & 0o100 else 0o644
        return None if entry.name.endswith("__pycache__") else entry

    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as archive:
        for name in (_HERE.parent / "sources.txt").read_text().split():
            archive.add(_CHECKOUT / name, name, filter=tidied)
        for name, content in files.items():
            (entry := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _zipped_model(model: Path) -> bytes:
    packed = io.BytesIO(model.read_bytes() if model.is_file() else b"")
    if not zipfile.is_zipfile(packed):
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as made:
            for file in [*model.glob("am/final.mdl"), *model.glob("*/am/final.mdl")][:1]:
                for part in (folder := file.parent.parent).rglob("*"):
                    made.write(part, part.relative_to(folder))
    if not any(name.endswith("am/final.mdl") for name in zipfile.ZipFile(packed).namelist()):
        raise UserError(f"{model} is not a small Vosk model: give --model its whole folder or zip.")
    return packed.getvalue()


def make_card(
    folder: Annotated[Path, typer.Argument(help="The card's bootfs, or any folder.")],
    no_screen: Annotated[bool, typer.Option("--no-screen", help="Play by voice alone.")] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="FOLDER|ZIP", help="Vosk's model, to go on the card.")
    ] = None,
    rehearse: Annotated[
        int, typer.Option(metavar="SECONDS", min=0, max=99999, help="For preparing speech.")
    ] = 300,
) -> None:
    """Write the two files that make a Raspberry Pi install Raven when it first starts."""
    if (folder / HOOK).exists() and PACK.encode() not in (folder / HOOK).read_bytes():
        raise UserError(f"{folder / HOOK} is not Raven's: move it away, or choose another folder.")
    flags, files = [f"--rehearse={rehearse}", *["--no-screen"] * no_screen], {}
    if model:
        files["model.zip"] = _zipped_model(model)
        flags.append("--model=model.zip")
    folder.mkdir(parents=True, exist_ok=True)
    sounds = render()
    files |= {f"spoken/{name}.wav": sound for name, sound in sounds.items()}
    files["flags.txt"] = "".join(f"{flag}\n" for flag in flags).encode()
    (folder / PACK).write_bytes(pack(files))
    (folder / HOOK).write_bytes(hook(sounds["damaged"]))
    print(f"{HOOK} and {PACK} are in {folder}. Both go on the card before the Pi first starts.")


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(make_card)
    try:
        app(prog_name="deploy/make-card")
    except (UserError, OSError) as fault:
        print(fault, file=sys.stderr)
        sys.exit(2)
