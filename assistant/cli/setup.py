"""`raven setup`: download and verify the models."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from assistant.cli import moonshine
from assistant.errors import UserError
from assistant.hearing.recognizers.moonshine_model import CROSS_ATTENTION, STEP
from assistant.hearing.recognizers.vosk_model import NEEDED
from assistant.models import catalogue, fetching, places


def setup(home: Path, model: Path | None) -> None:
    """Skips what is done. One model's failure does not keep the others from being fetched."""
    faults = []
    steps: list[Callable[[], str]] = [
        partial(_set_up_vosk, model),
        *(partial(set_up_moonshine, size) for size in catalogue.MOONSHINE),
        lambda: f"This machine uses Moonshine {moonshine.chosen_size()}.",
        set_up_matcher,
        _set_up_voice,
    ]
    for step in steps:
        try:
            print(step(), flush=True)
        except UserError as fault:
            faults.append(str(fault))
    if faults:
        raise UserError(" ".join(faults))


def _set_up_vosk(chosen: Path | None) -> str:
    folder = places.vosk_folder(chosen)
    whole = all(os.access(folder / name, os.R_OK) for name in NEEDED)
    if not whole or fetching.damaged(folder):
        if chosen and not _vacant(chosen):
            raise UserError(
                f"{chosen} holds something other than a whole speech model: "
                "give --model a new or empty folder."
            )
        with _progress_bars() as bar_for:
            fetching.fetch_folder(catalogue.VOSK, folder, bar_for(catalogue.VOSK))
    return f"The speech model is ready in {folder}."


def set_up_moonshine(size: str) -> str:
    folder = places.moonshine_folder(size)
    if not fetching.intact(folder):
        with _progress_bars() as bar_for:
            files = catalogue.MOONSHINE[size]
            fetching.fetch_and_convert(files, folder, bar_for, _convert_moonshine)
    moonshine.adapt(size)
    return f"Moonshine {size}, which hears free speech, is ready in {folder}."


def set_up_matcher() -> str:
    folder = places.models_folder() / catalogue.MATCHER_NAME
    fetch_files(catalogue.MATCHER, folder)
    return f"MiniLM, which understands free wording, is ready in {folder}."


def _set_up_voice() -> str:
    if not places.piper_installed():
        return "Piper is not installed, so Raven speaks with pyttsx3, which needs no download."
    folder = places.models_folder()
    fetch_files(catalogue.PIPER, folder)
    return f"The Piper voice is ready in {folder}."


def fetch_files(files: Iterable[catalogue.Download], folder: Path) -> None:
    for file in files:
        if not places.verified(folder, file):
            with _progress_bars() as bar_for:
                fetching.fetch_file(file, folder, bar_for(file))


def _vacant(folder: Path) -> bool:
    """A folder of the user's choosing may hold their own files, so it is never cleared."""
    try:
        return not any(folder.iterdir())
    except OSError as fault:
        return isinstance(fault, FileNotFoundError)


def _convert_moonshine(folder: Path) -> None:
    from assistant.models.moonshine_export import split_decoder  # slow to import

    published = folder / catalogue.MOONSHINE_DECODER
    split_decoder(published, folder / CROSS_ATTENTION, folder / STEP)
    published.unlink()


@contextmanager
def _progress_bars() -> Iterator[Callable[[catalogue.Download], fetching.Progress]]:
    with Progress(
        "{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn()
    ) as bars:

        def bar_for(download: catalogue.Download) -> fetching.Progress:
            bar = bars.add_task(download.name, total=None)
            return lambda done, size: bars.update(bar, completed=done, total=size)

        yield bar_for
