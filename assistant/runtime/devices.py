"""Keeps the sound devices and the screen in step with what is stored about them."""

from collections.abc import Callable

from assistant.audio import mixer
from assistant.audio.choice import Direction
from assistant.audio.device_stream import DeviceStream, Wanted
from assistant.dialogue.services import ServiceReply
from assistant.game.moves import Command, Event
from assistant.progress.device_settings import DeviceStore, SoundDevice

_KEY_STEP = 3  # decibels


class Devices:
    def __init__(self, store: DeviceStore, mic: str | None, speaker: str | None) -> None:
        self._store, settings = store, store.settings
        self.microphone = self._wanted(mic, settings.microphone, "input")
        self.speaker = self._wanted(speaker, settings.speaker, "output")
        self.on_turn: Callable[[int], None] = lambda degrees: None

    @property
    def sound_checked(self) -> bool:
        return self._store.settings.sound_checked

    @property
    def screen_turn(self) -> int:
        return self._store.settings.screen_turn

    def save(self, *, sound_checked: bool = False) -> list[Event]:
        """Says so if it failed."""
        settings = self._store.settings
        settings.sound_checked |= sound_checked
        settings.microphone, settings.speaker = (
            SoundDevice(preferred=wanted.preferred, levels=wanted.levels)
            for wanted in (self.microphone, self.speaker)
        )
        return [] if self._store.write() else [Event.of("settings_unsaved")]

    def turn_screen(self, _: Command) -> ServiceReply:
        turn = {"screen_turn": (self.screen_turn + 90) % 360}
        self._store.settings = self._store.settings.model_copy(update=turn)
        self.on_turn(self.screen_turn)
        return ServiceReply([Event.of("screen_turned"), *self.save()])

    def change_volume(self, output: DeviceStream, steps: int) -> bool:
        """False if the loudspeaker has no volume control."""
        card = output.device and output.device.card
        level = output.stored_level or (mixer.level_of(card.number) if card else None)
        if level is None or not output.set_level(mixer.changed_by(level, steps * _KEY_STEP)):
            return False
        self.save()
        return True

    def _wanted(self, name: str | None, stored: SoundDevice, kind: Direction) -> Wanted:
        # Until a sound check, the levels are the family's own, from `alsamixer`.
        other = mixer.USUAL_LEVEL[kind] if self.sound_checked else None
        return Wanted(name, stored.preferred, dict(stored.levels), other)
