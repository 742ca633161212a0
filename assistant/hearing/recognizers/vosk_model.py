"""Load a Vosk model with a wide beam, for n-best results."""

import tempfile
from pathlib import Path
from typing import Any

from assistant.errors import UserError
from assistant.hearing.recognizers.vosk_words import words_alone

_FIX = "Run `raven setup`, or give --model the folder of a small Vosk model."
# Without the two graphs, Vosk ignores a phrase list.
NEEDED = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")

# Vosk reads these only from the model's folder. The last value given wins.
OVERRIDES = {
    # The stock search drops all but the winner, and the judge needs the runners-up.
    "model.conf": ["--beam=13", "--lattice-beam=8"],
    # The same recording must get the same decisions.
    "mfcc.conf": ["--dither=0"],
}


def check_model(folder: Path) -> None:
    """Refuse at once what `load_model` would refuse at a glance."""
    try:
        if not folder.is_dir():
            raise UserError(f"There is no speech model at {folder}. {_FIX}")
        for name in NEEDED:
            if not (folder / name).is_file():
                raise UserError(f"The speech model at {folder} has no {name}. {_FIX}")
    except OSError as error:
        raise UserError(f"The speech model at {folder} cannot be read. {_FIX}") from error


def load_model(folder: Path) -> Any:
    """Load `folder` through a temporary copy made of links, so that it is never written to."""
    check_model(folder)
    import vosk  # slow to import, and a typed game needs none of it

    vosk.SetLogLevel(-2)
    try:
        with (
            tempfile.TemporaryDirectory(prefix="raven-model-") as scratch,
            words_alone(folder.resolve() / "graph" / "Gr.fst") as language_model,
        ):
            _link(folder.resolve(), Path(scratch), language_model)
            return vosk.Model(scratch)
    except Exception as error:  # Vosk raises nothing narrower
        raise UserError(f"The speech model at {folder} cannot be loaded. {_FIX}") from error


def _link(folder: Path, copy: Path, language_model: Path) -> None:
    for name in ("am", "ivector"):
        (copy / name).symlink_to(folder / name)
    (copy / "graph").mkdir()
    for file in (folder / "graph").iterdir():
        (copy / "graph" / file.name).symlink_to(language_model if file.name == "Gr.fst" else file)
    (copy / "conf").mkdir()
    for name, options in OVERRIDES.items():
        stock = (folder / "conf" / name).read_text(encoding="utf-8")
        (copy / "conf" / name).write_text("\n".join([stock, *options, ""]), encoding="utf-8")
