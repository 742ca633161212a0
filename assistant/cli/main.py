"""The `raven` command: its flags, and the turning of faults into one line and an exit code.

Each command imports what it needs when it runs, so that `--help` and a wrong flag are quick.
"""

import atexit
import gc
import logging
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
import typer

from assistant.cli.output import set_up_output
from assistant.errors import UserError
from assistant.memory import share_one_heap

app = typer.Typer(
    help="Raven, an offline voice game master for family board games.",
    add_completion=False,
    pretty_exceptions_enable=False,
)


DiceMode = Literal["heroes", "device", "table"]
VoiceName = Literal["piper", "pyttsx3"]
_STOP_LIMIT = 5  # seconds for tidying up
_HOME = Path(platformdirs.user_data_dir("raven"))
Folder = Annotated[
    Path,
    typer.Option(envvar="RAVEN_HOME", metavar="DIR", help="Saves, settings and house rules."),
]
Model = Annotated[
    Path | None, typer.Option(envvar="RAVEN_MODEL", metavar="DIR", help="A Vosk model's folder.")
]
Mic = Annotated[str | None, typer.Option(metavar="NAME", help="Part of a microphone's name.")]
Out = Annotated[str | None, typer.Option(metavar="NAME", help="Part of a loudspeaker's name.")]


@app.command()
def play(
    game: Annotated[str | None, typer.Argument(help="By default, the last one played.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh instead of resuming.")] = False,
    heroes: Annotated[
        str | None, typer.Option(metavar="fighter,wizard", help="A new game's heroes, in order.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Choose a setting.")
    ] = None,
    dice: Annotated[DiceMode | None, typer.Option(help="Who rolls; heroes at first.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes Raven's rolls in a new game.")] = None,
    text: Annotated[bool, typer.Option("--text", help="Type instead of speaking.")] = False,
    audio: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Hear a recording, not the microphone.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print a line of JSON per input.")] = False,
    speak_to: Annotated[
        Path | None, typer.Option(metavar="FILE.wav", help="Speak into a file.")
    ] = None,
    voice: Annotated[VoiceName | None, typer.Option(help="Piper, once it is installed.")] = None,
    mic: Mic = None,
    speaker: Out = None,
    kiosk: Annotated[
        int | None, typer.Option(metavar="PORT", min=0, max=65535, help="Serve the screen here.")
    ] = None,
    sticks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where USB sticks appear as folders.")
    ] = None,
    home: Folder = _HOME,
    model: Model = None,
) -> None:
    """Play a game, or carry on with the saved one."""
    from assistant.cli import flags
    from assistant.cli.play import Wiring, play
    from assistant.progress.games import library_in
    from assistant.progress.restore import finish_restoring

    if text and audio:
        raise UserError("--text and --audio are two kinds of input: give only one of them.")
    finish_restoring(home)
    library = library_in(home)
    start = flags.start_options(library, game, heroes, settings or [], new=new)
    start = replace(start, dice=dice, seed=seed)
    wiring = Wiring(model, text, audio, json, speak_to, voice, mic, speaker, kiosk, sticks)
    play(library, start, wiring)


@app.command()
def hear(
    clips: Annotated[list[str], typer.Argument(metavar="CLIP...", help="Recordings.")],
    game: Annotated[str | None, typer.Option(help="By default, the last one played.")] = None,
    home: Folder = _HOME,
    model: Model = None,
) -> None:
    """Show what the saved game would make of each recording. Changes nothing."""
    from assistant.cli.hear import hear
    from assistant.progress.games import library_in

    hear(library_in(home), clips, game, model)


@app.command()
def story(
    game: Annotated[str | None, typer.Argument(help="By default, the last one played.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="By default, in the home folder.")
    ] = None,
    home: Folder = _HOME,
    model: Model = None,
) -> None:
    """Write the tale of the saved game as a page to print."""
    from assistant.cli.story import story
    from assistant.progress.games import library_in

    story(library_in(home), game, out)


@app.command()
def setup(home: Folder = _HOME, model: Model = None) -> None:
    """Download and verify the speech models."""
    from assistant.cli.setup import setup

    setup(home, model)


@app.command()
def doctor(mic: Mic = None, speaker: Out = None, home: Folder = _HOME, model: Model = None) -> None:
    """Test the microphone, speaker, models and saves, and say how to fix each fault."""
    from assistant.cli.doctor import doctor

    if not doctor(home, model, mic, speaker):
        raise typer.Exit(2)


@app.command()
def check(home: Folder = _HOME, model: Model = None) -> None:
    """Check the family's own rule and grammar files, and say how to fix each fault."""
    from assistant.cli.check import check

    if not check(home, model):
        raise typer.Exit(2)


def main() -> None:
    # Starting makes many objects and little garbage, and nothing need be collected at the end.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    share_one_heap()
    set_up_output()
    signal.signal(signal.SIGALRM, lambda *_: os._exit(0))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop)
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], standalone_mode=False))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except UserError as fault:
        _fail(str(fault))
    except OSError as fault:
        _fail(f"{fault.filename or 'A file'}: {fault.strerror}. Fix that, or give another --home.")
    except typer.TyperException as fault:
        _fail(f"{fault.format_message().rstrip('.')}. Add --help to see what Raven takes.")


def _stop(*_: object) -> None:
    """Every move is already saved, so being told to stop is an ordinary way to end."""
    # The exit is raised at any line. A library may swallow it, or it may leave a lock held.
    signal.alarm(_STOP_LIMIT)
    sys.exit(0)


def _fail(message: str) -> None:
    logging.getLogger("assistant").error(" ".join(message.split()))
    sys.exit(2)
