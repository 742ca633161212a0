"""What a screen offers for the players, the time limit and the volume limit."""

from collections.abc import Sequence

from assistant.dialogue import players
from assistant.dialogue.chat import button_words
from assistant.dialogue.reply import ChatOption
from assistant.dialogue.state import DialogueState
from assistant.game.moves import Command
from assistant.game.view import Label
from assistant.progress.players import Player

_MOST_PLAYERS = 8  # the latest
_AGES = range(3, 13)
_GROWN_UP = 30  # stands for any age above those


def _option(key: str, command: Command, picture: str | None = None, **facts: object) -> ChatOption:
    words = button_words()["family"][key]
    label = Label(words["title"].format(**facts), picture, icon=words.get("icon"))
    return ChatOption(label, words["words"].format(**facts), command)


def _folder(key: str, *rows: Sequence[ChatOption]) -> ChatOption:
    return ChatOption(Label(**button_words()["family"][key]), rows=[row for row in rows if row])


def _latest(state: DialogueState) -> list[Player]:
    return sorted(state.library.players.everyone[-_MOST_PLAYERS:], key=lambda player: player.name)


def _face(player: Player) -> str | None:
    return player.portrait or next(reversed(player.heroes.values()), None)


def _seat(player: Player, key: str) -> ChatOption:
    command = Command.of("players", how="too", player=player.name)
    return _option(key, command, _face(player) if key == "seat" else None, name=player.name)


def who_is_playing(state: DialogueState) -> list[ChatOption]:
    """In set-up, a button for each remembered player who has yet to sit down."""
    waiting = [each for each in _latest(state) if not players.hero_of(state, each.name)]
    if state.active or state.question or not waiting:
        return []
    return [_folder("players", [_seat(player, "seat") for player in waiting])]


def family(state: DialogueState) -> list[ChatOption]:
    """The folders that go under More."""
    known = {player.name: player for player in _latest(state)}
    for hero in (hero for hero in state.heroes if hero.playing and hero.name):
        unlisted = Player(name=str(hero.name), heroes={"": hero.kind})
        known[str(hero.name)] = state.library.players.get(hero.name) or unlisted
    people = [_about(state, player) for player in known.values()]
    people += [
        ChatOption(Label(hero.id, hero.kind), rows=[_ages(f"the {hero.id}", hero.id)])
        for hero in state.heroes
        if hero.playing and not hero.name
    ]
    return [*([_folder("players", people)] if people else []), _limits(state)]


def _about(state: DialogueState, player: Player) -> ChatOption:
    name = player.name
    pictures = [
        _option("picture", each.but(player=name), each.word("picture"), name=name, called=called)
        for each, called in players.portraits(state).items()
    ]
    row = [_folder("ages", _ages(name, name)), _folder("pictures", pictures)]
    if not players.hero_of(state, name):
        row.insert(0, _seat(player, "join"))
    if state.library.players.get(name):
        row.append(_option("forget", Command.of("forget", player=name), name=name))
    return ChatOption(Label(name, _face(player)), rows=[row])


def _ages(called: str, who: str) -> list[ChatOption]:
    return [
        _option(key, Command.of("age", player=who, age=age), name=called, age=age)
        for key, age in [*(("age", age) for age in _AGES), ("grown_up", _GROWN_UP)]
    ]


def _limits(state: DialogueState) -> ChatOption:
    def said(command: Command, key: str, **facts: object) -> ChatOption:
        words = button_words()["family"][key]
        label = Label(words["title"].format(**facts), icon=words.get("icon"))
        return ChatOption(label, state.book.sentence(command), command)

    book = state.book.by_name
    times = sorted(book["timer"], key=lambda command: command.number("minutes"))
    limits = [said(c, "timer", minutes=c.number("minutes")) for c in times if c.number("minutes")]
    return _folder(
        "limits",
        [
            _folder("minutes", limits),
            *(said(c, "time_left") for c in book["time_left"]),
            *(said(c, "no_timer") for c in times if not c.number("minutes")),
        ],
        [said(c, f"cap_{c.word('to')}") for c in book["cap_volume"]],
    )
