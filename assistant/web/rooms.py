"""A board's rooms as the page's map draws them."""

from collections.abc import Sequence
from typing import Any

from assistant.english import capitalised, without_article
from assistant.game.view import Room
from assistant.pictures import names_in
from assistant.web.buttons import Words


def drawn(rooms: Sequence[Room], words: Words) -> list[dict[str, Any]]:
    return [
        {
            "title": without_article(room.name),
            "pictures": names_in(room.picture),
            "joins": room.joins,
            "heroes": room.heroes,
            "monsters": room.foes,
            "rule": room.rule,
            "mark": room.mark
            and {"title": room.mark.title, "pictures": names_in(room.mark.picture or "")},
            "about": _about(room, words),
        }
        for room in rooms
    ]


def _about(room: Room, words: Words) -> str:
    """What Raven says when the room is held down."""
    about = [f"{capitalised(room.name)}.", words["rooms"].get(room.rule or "")]
    return " ".join(filter(None, [*about, words["rooms"]["mark"] if room.mark else None]))
