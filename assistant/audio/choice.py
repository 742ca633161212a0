"""Which of PortAudio's devices to try, and in what order."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from assistant.audio.cards import Card

Direction = Literal["input", "output"]
_SERVERS = {"pulse", "pipewire"}
_CARD_NUMBER = re.compile(r"(?<=\(hw:)\d+")


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    channels: int
    rate: int
    is_default: bool = False
    card: Card | None = None  # None for a sound server, and for ALSA's aliases

    @property
    def key(self) -> str:
        """The same at every boot, and in every socket."""
        return _CARD_NUMBER.sub("", self.name)

    @property
    def is_usb(self) -> bool:
        return "usb" in f"{self.name} {self.card and self.card.driver}".casefold()


def devices_in(
    listed: list[dict[str, Any]], kind: Direction, default: int, cards: list[Card]
) -> list[Device]:
    """Those of PortAudio's list that can record, or can play."""

    def card_of(name: str) -> Card | None:
        number = _CARD_NUMBER.search(name)
        return next(
            (c for c in cards if c.id == name or (number and c.number == int(number[0]))), None
        )

    return [
        Device(
            found["index"],
            found["name"],
            found[f"max_{kind}_channels"],
            int(found["default_samplerate"]),
            found["index"] == default,
            card_of(found["name"]),
        )
        for found in listed
        if found[f"max_{kind}_channels"] > 0
    ]


def rank(
    devices: list[Device], kind: Direction, name: str = "", preferred: str = ""
) -> list[Device]:
    """Best first. Only those with `name` are tried; the key `preferred` merely goes first."""
    if name := name.casefold():
        named = [device for device in devices if name in _names(device)]
        return sorted(named, key=lambda device: device.name.casefold() != name)
    # A sound server knows the user's choice. ALSA's default may lead past it, to a card that it
    # holds or to none at all. With no server, a Pi's default is its HDMI socket.
    return sorted(
        devices,
        key=lambda device: (
            device.name not in _SERVERS,
            device.key != preferred,
            not device.is_usb,
            # The output of a card that records may be only a microphone's headphone socket.
            kind == "output" and device.is_usb and bool(device.card and device.card.records),
            kind == "output" and "mic" in device.name.casefold(),
            device.card is None and not device.is_default,
            not device.is_default,
        ),
    )


def distinct(ranked: list[Device]) -> list[Device]:
    """One device for each card, as ALSA gives a card many names. A sound server has them all."""
    if any(device.name in _SERVERS for device in ranked):
        return ranked[:1]
    first: dict[Card, Device] = {}
    for device in ranked:
        if device.card:
            first.setdefault(device.card, device)
    return list(first.values()) or ranked[:1]


def rates(device: Device, kind: Direction) -> list[int]:
    """Some speakerphones offer 16 kHz, and then play at 48 kHz whatever they were asked for."""
    first = [48000] if kind == "output" else []
    return list(dict.fromkeys([*first, device.rate, 48000, 16000]))


def channel_weights(device: Device, channels: int) -> list[float]:
    """Returns the share that each of a microphone's open channels has in what Raven hears.

    An array's first channel has had its echo cancelled, and the others are raw microphones.
    """
    if device.card and device.channels > 2:
        return [1.0] + [0.0] * (channels - 1)
    return [1 / channels] * channels


def _names(device: Device) -> str:
    card = device.card
    return "\n".join([device.name, *([card.id, card.name] if card else [])]).casefold()
