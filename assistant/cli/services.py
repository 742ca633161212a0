"""Joins the sound check, the volume keys, the screen's turn and USB sticks to a live game."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from assistant.dialogue.services import Task
from assistant.game.moves import Command
from assistant.hearing.listener import Listener
from assistant.runtime.devices import Devices
from assistant.runtime.inbox import Run
from assistant.runtime.loop import Loop
from assistant.runtime.sound_check import SoundCheck
from assistant.runtime.volume_keys import VolumeKeys
from assistant.speaking.cues import Cue
from assistant.speaking.sinks import AudioSink, Loudspeaker
from assistant.stick.service import StickService
from assistant.stick.watcher import StickWatcher
from assistant.web.page_state import PageState


def add_sound(loop: Loop, devices: Devices, sink: AudioSink | None, stack: ExitStack) -> None:
    if not isinstance(sink, Loudspeaker):
        return

    def change_volume(steps: int) -> None:
        # Under a limit the card's level stays as it is, and the keys are "louder" and "softer".
        is_capped = loop.conversation.state.profile.loudest is not None
        if is_capped or not devices.change_volume(sink.output, steps):
            loop.inbox.post(Command.of("adjust", what="volume", by="up" if steps > 0 else "down"))
        elif loop.speaker and loop.floor.state == "listening":
            loop.speaker.say([Cue.YOUR_GO], lambda: None)  # something to judge it by

    state = loop.conversation.state
    keys = VolumeKeys(lambda steps: loop.inbox.post(Run(partial(change_volume, steps))))
    stack.enter_context(closing(keys))
    if not loop.capture:
        return
    check = loop.conversation.services["sound_check"] = SoundCheck(
        devices, sink.output, loop.capture
    )
    # Whoever has a saved game, or names one, has come to play.
    is_first_start = not (devices.sound_checked or state.options.named or state.options.heroes)
    if is_first_start and not state.active and check.is_possible:
        loop.first = (Command("sound_check"),)


def add_screen(loop: Loop, devices: Devices, page: PageState) -> None:
    page.turn = devices.screen_turn
    devices.on_turn = partial(setattr, page, "turn")
    loop.conversation.services["turn_screen"] = devices.turn_screen


def add_sticks(
    loop: Loop, folder: Path | None, listener: Listener | None, stack: ExitStack
) -> Callable[[], None]:
    """Returns a wait for the stick's work, so that a piped script does not run ahead of it."""
    if folder is None:
        return lambda: None

    def post(task: Task) -> None:
        loop.inbox.post(Run(task))

    def must_wait() -> bool:
        question = loop.conversation.state.question
        return not loop.has_begun or bool(question and question.about.name == "sound_check")

    unknown_words = listener.unknown_words if listener and listener.missing != "vosk" else None
    service = StickService(loop.conversation.state.library.home, post, unknown_words)
    loop.conversation.services["stick"] = service
    stack.enter_context(closing(StickWatcher(folder, service, post, must_wait)))

    def wait() -> None:
        loop.inbox.hand_over(Run(lambda: None))  # the line before has then been carried out
        service.idle.wait()

    return wait
