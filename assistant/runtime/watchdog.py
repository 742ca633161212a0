"""Tells systemd that Raven is ready, and then that it is still alive."""

import os
import socket
import time
from contextlib import suppress

from assistant.hearing.capture_thread import CaptureThread

_REST = 0.5  # seconds between signs of life, however busy the table is


class Watchdog:
    """The game's loop calls `beat`, so a stuck game sends nothing. Nor do stuck ears."""

    def __init__(self, capture: CaptureThread | None) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._capture_thread = capture
        self._fed: float | None = None

    @property
    def is_watched(self) -> bool:
        return bool(self._address)

    def beat(self) -> None:
        now = time.monotonic()
        if self._fed is None:
            self._tell("READY=1")
        elif now - self._fed >= _REST and (
            not self._capture_thread or self._capture_thread.beat > self._fed
        ):
            self._tell("WATCHDOG=1")
        else:
            return
        self._fed = now

    def _tell(self, news: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(news.encode(), socket.MSG_DONTWAIT, self._address)
