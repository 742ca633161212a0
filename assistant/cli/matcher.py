"""The matcher, for the commands that understand sentences."""

from threading import Thread

from assistant.language.matcher.matcher import Matcher
from assistant.models import places


def open_matcher(*, preload: bool = False) -> Matcher | None:
    """None if its model has not been downloaded. It loads on first use, or else in a thread."""
    folder = places.matcher_folder()
    matcher = Matcher(folder) if folder else None
    if matcher and preload:
        Thread(target=matcher.load, name="matcher").start()
    return matcher
