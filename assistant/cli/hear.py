"""`raven hear`: what the saved game would make of each recording."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from assistant.cli.matcher import open_matcher
from assistant.cli.moonshine import moonshine_to_use
from assistant.dialogue.conversation import Conversation
from assistant.dialogue.state import StartOptions
from assistant.hearing.capture.recording import read_recording
from assistant.hearing.frames import Samples
from assistant.hearing.listener import Listener
from assistant.language.reading import Reading
from assistant.messages import Heard, Quiet, Transcript
from assistant.models import places
from assistant.progress.library import GameLibrary
from assistant.progress.selection import saved_game

_log = logging.getLogger(__name__)

_MEANWHILE = {
    "vosk": "Until then, Raven listens with Moonshine alone, and mishears more often.",
    "moonshine": "Until then, Raven listens with Vosk alone, and hears only its exact sentences.",
}


def open_listener(
    model: Path | None, warn: Callable[[str], None], *, strict: bool = True
) -> Listener:
    """One recogniser is enough. If `strict`, a `model` that the user named must load."""
    listener = Listener(places.vosk_folder(model), moonshine_to_use())
    if model and strict and "vosk" in listener.faults:
        raise listener.faults["vosk"]
    for name, fault in listener.faults.items():
        warn(f"{fault} {_MEANWHILE[name]}")
    return listener


def hear(library: GameLibrary, clips: Sequence[str], game: str | None, model: Path | None) -> None:
    conversation = Conversation(
        library, StartOptions(saved_game(library, game).content.id), open_matcher()
    )
    wanted = replace(conversation.expecting(), patience=None)
    listener = open_listener(model, _log.warning)
    for clip in clips:
        listener.start_afresh(wanted)
        recording, start = read_recording(Path(clip)), listener.clock
        said = [each for each in _utterances(listener, recording) if isinstance(each, Heard)]
        report: dict[str, object] = {
            "file": clip,
            "heard": " ".join(each.words for each in said if each.words),
        }
        report |= {"act": None, "ask": None, "at": round(listener.clock - start, 3)}
        for heard in said:
            decision = conversation.decide(heard.transcripts)
            if decision.action != "ignore":
                report |= {"heard": heard.words, "at": round(heard.at - start, 3)}
                report[decision.action] = _as_typed(conversation, decision.reading, heard)
                break
        print(json.dumps(report), flush=True)


def _as_typed(conversation: Conversation, reading: Reading, heard: Heard) -> str:
    """The plainest line that has the same effect, or else the words that were said."""
    plainest = conversation.state.book.line(reading.commands)
    for line in filter(None, [plainest, *(words for words, _ in heard.transcripts)]):
        typed = conversation.decide((Transcript(line, 1.0),)).reading
        if (typed.kind, typed.commands) == (reading.kind, reading.commands):
            return line
    return reading.words


def _utterances(listener: Listener, recording: Iterable[Samples]) -> Iterator[Heard | Quiet]:
    for block in recording:
        yield from listener.feed(block)
    yield from listener.finish()
