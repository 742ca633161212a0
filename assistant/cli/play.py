"""`raven play`: joins the conversation to the chosen inputs, screens and voice."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.cli import services
from assistant.cli.hear import open_listener
from assistant.cli.matcher import open_matcher
from assistant.cli.terminal import JsonLines, PlainText, typed_lines
from assistant.dialogue.conversation import Conversation
from assistant.dialogue.state import StartOptions
from assistant.errors import UserError
from assistant.game.moves import Event
from assistant.hearing.capture.recording import read_recording
from assistant.hearing.capture_thread import CaptureThread
from assistant.hearing.echo.duplex import Notice, PoorCancelling
from assistant.hearing.listener import Listener
from assistant.hearing.recognizers.vosk_model import check_model
from assistant.messages import MicrophoneChange
from assistant.models import places
from assistant.progress.device_settings import DeviceStore
from assistant.progress.library import GameLibrary
from assistant.runtime.controls import Hearing, SoundControls
from assistant.runtime.devices import Devices
from assistant.runtime.inbox import Inbox, Leave, Typed
from assistant.runtime.loop import Loop
from assistant.runtime.watchdog import Watchdog
from assistant.speaking.sinks import AudioSink, Loudspeaker, WaveFile
from assistant.speaking.speaker import Speaker
from assistant.speaking.voices import choose_voice
from assistant.web.page_state import PageState
from assistant.web.presenter import Presenter
from assistant.web.server import WebServer

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wiring:
    model: Path | None
    text: bool
    audio: Path | None
    json: bool
    speak_to: Path | None
    voice: str | None
    mic: str | None
    speaker: str | None
    kiosk: int | None
    sticks: Path | None

    @property
    def strict(self) -> bool:
        """Whether a missing device or model is the user's slip. A kiosk plays on without it."""
        return self.kiosk is None

    @property
    def meanwhile(self) -> str:
        return f"Until then, {'type what you would say' if self.strict else 'use the screen'}."


def play(library: GameLibrary, start: StartOptions, wiring: Wiring) -> None:
    """Everything that can refuse is opened before the game is, so that a slip changes no save."""
    recording = read_recording(wiring.audio) if wiring.audio else None
    if wiring.model and wiring.strict and not wiring.text:
        check_model(wiring.model)
    inbox = Inbox()
    with library.home.claimed(), ExitStack() as stack:
        devices = Devices(DeviceStore(library.home), wiring.mic, wiring.speaker)
        server = _open_server(wiring.kiosk, PageState(inbox))
        if server:
            stack.enter_context(closing(server))
        with ThreadPoolExecutor(1, "loader") as loader:
            loading = loader.submit(_open_listener, wiring)
            speaker, sink = _open_speaker(library, wiring, devices, stack)
            listener = loading.result()
        capture = None

        def post(item: Notice | MicrophoneChange, after_reply: int) -> None:
            _warn_of(item, wiring)
            loop.notice(item, after_reply)

        if listener and recording is None:
            capture = CaptureThread(listener, devices.microphone, post, wiring.strict)
            stack.enter_context(closing(capture))
            if isinstance(sink, Loudspeaker):
                sink.on_played = capture.add_reference
        watchdog, matcher = Watchdog(capture), open_matcher(preload=capture is not None)
        conversation = Conversation(
            library, start, matcher, screen=bool(server), can_quit=not watchdog.is_watched
        )
        stack.enter_context(closing(conversation))
        terminal = JsonLines() if wiring.json else PlainText()
        loop = Loop(conversation, [terminal], inbox, speaker, capture, watchdog.beat)
        if listener and listener.missing:
            loop.news.append(Event.of(f"{listener.missing}_missing"))
        if server:
            hearing: Hearing = "touch" if wiring.text else "listening" if listener else "no_model"
            server.state.controls = SoundControls(loop, sink, hearing)
            loop.screens.append(Presenter(server.state))
            services.add_screen(loop, devices, server.state)
            _log.warning(f"The screen is at {server.address}")
        services.add_sound(loop, devices, sink, stack)
        wait = services.add_sticks(loop, wiring.sticks, listener, stack)
        if listener and recording is not None:
            loop.listen_to(recording, listener)
        else:
            _play_from_inbox(loop, wait, outlives_keyboard=bool(server) and not wiring.text)


def _open_server(port: int | None, page: PageState) -> WebServer | None:
    """deploy/run asks for a screen through the environment, and then any port will do."""
    if port is not None:
        return WebServer(port, page)
    usual = os.environ.get("RAVEN_DEFAULT_KIOSK", "")
    if not (usual.isascii() and usual.isdigit() and len(usual) < 6 and int(usual) < 2**16):
        return None
    try:
        return WebServer(int(usual), page)
    except UserError:
        _log.warning(f"Port {usual} is taken, so the screen uses another.")
        return WebServer(0, page)


def _open_speaker(
    library: GameLibrary, wiring: Wiring, devices: Devices, stack: ExitStack
) -> tuple[Speaker | None, AudioSink | None]:
    if wiring.text and not (wiring.speak_to or wiring.voice or wiring.speaker):
        return None, None
    try:
        voice = stack.enter_context(
            closing(choose_voice(wiring.voice, places.piper_voice(), _log.warning))
        )
    except UserError as fault:
        if wiring.voice or wiring.speak_to:
            raise
        _log.warning(f"{fault} Until then, Raven's words are on the screen.")
        return None, None
    file = wiring.speak_to
    sink = WaveFile(file) if file else Loudspeaker(devices.speaker, _log.warning, wiring.strict)
    speaker = Speaker(voice, sink, library.home.folder / "cache")
    return stack.enter_context(closing(speaker)), sink


def _open_listener(wiring: Wiring) -> Listener | None:
    if wiring.text:
        return None
    try:
        return open_listener(wiring.model, _log.warning, strict=wiring.strict)
    except UserError as fault:
        if wiring.audio or (wiring.model and wiring.strict):
            raise
        _log.warning(f"{fault} {wiring.meanwhile}")
        return None


def _warn_of(item: Notice | MicrophoneChange, wiring: Wiring) -> None:
    if isinstance(item, MicrophoneChange) and not item.present:
        _log.warning(f"{item.fix} {wiring.meanwhile}")
    elif isinstance(item, PoorCancelling) and item.library_missing:
        _log.warning("To be heard over Raven's voice, run `sudo apt install libspeexdsp1`.")


def _play_from_inbox(loop: Loop, wait: Callable[[], None], *, outlives_keyboard: bool) -> None:
    capture = loop.capture

    def type_in() -> None:
        with suppress(OSError):  # a keyboard that cannot be read has ended
            for line in typed_lines():
                loop.inbox.hand_over(Typed(line))
                wait()
        # A service has no keyboard, and plays on by voice or touch.
        by_voice = capture and capture.has_microphone and not (sys.stdin and sys.stdin.isatty())
        if not (outlives_keyboard or by_voice):
            loop.inbox.post(Leave())

    if capture:
        capture.start()
    threading.Thread(target=type_in, name="keyboard", daemon=True).start()
    loop.run()
