"""Which save, and which settings, a game's name and some `--set` pairs stand for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from assistant.content.game_content import GameContent
from assistant.errors import UserError
from assistant.game.junior.game import Junior
from assistant.language.typed import printable
from assistant.progress.active_game import ActiveGame
from assistant.progress.library import GameLibrary
from assistant.progress.profile import PREFERENCES
from assistant.quest.loading import CAMPAIGN, quest_id
from assistant.quest.missions.loading import SAVES


@dataclass(frozen=True)
class Selection:
    content: GameContent
    is_named: bool  # and not just the last one played, or the default
    settings: dict[str, str]
    preferences: dict[str, str]


def select(library: GameLibrary, game: str | None, pairs: Sequence[str], *, new: bool) -> Selection:
    """Raises UserError, with the right names."""
    named = one_of(game, library.games, "game") if game else None
    content = library.content(library.last_game(named) or named or library.games[0])
    played = library.content(content.game.name)
    chosen = _check_settings(pairs, played)
    preferences = {name: chosen.pop(name) for name in PREFERENCES if name in chosen}
    preset, rules = chosen.pop("preset", None), played.game.rules
    if preset in rules.presets:
        content, chosen = played, rules.preset(preset) | chosen
    elif preset in SAVES and not {"quest", "chapter"} & set(chosen):
        content = library.content(SAVES[preset])
    elif preset in SAVES:
        raise UserError(f"quest and chapter do not go with preset={preset}: use preset=quest.")
    elif preset or "quest" in chosen or ("chapter" in chosen and not _has_chapters(content)):
        name = chosen.get("quest", CAMPAIGN)
        content = library.content(quest_id(name, story_only=preset == "story"))
    elif new and "chapter" not in chosen:
        content = played
    if content.quest_id:
        chosen = _for_quest(chosen, content)
    elif {"quest", "chapter"} & set(chosen):
        raise UserError(f"quest and chapter do not go with preset={preset}: use preset=quest.")
    return Selection(content, bool(named or content.quest_id), chosen, preferences)


def _has_chapters(content: GameContent) -> bool:
    return content.quest_id is not None and content.quest_id not in SAVES.values()


def saved_game(library: GameLibrary, named: str | None, *, to_print: bool = False) -> ActiveGame:
    """Besides a game, `named` may be "mission", "tale" or "quest": the one played last."""
    if named and _folded(named) == "quest":
        quests = (quest for quest in library.quests if quest not in SAVES.values())
        game = library.home.last_written(quests) or "quest"
    elif named and _folded(named) in SAVES:
        game = SAVES[_folded(named)]
    else:
        named = named and one_of(named, library.games, "game")
        game = library.last_game(named) or named or ""
    find = library.to_print if to_print else library.saved
    if game in (*library.games, *library.quests) and (active := find(game)):
        return active
    name = next((kind for kind in SAVES if SAVES[kind] == game), game)
    raise UserError(
        f"There is no saved game{f' of {name}' if name else ''} in {library.home.folder}: "
        "start one with `raven play`, or give --home."
    )


def one_of(given: str, known: Iterable[str], what: str) -> str:
    spellings = {_folded(name): name for name in known}
    if _folded(given) in spellings:
        return spellings[_folded(given)]
    near = get_close_matches(_folded(given), spellings, n=1)
    hint = f" Did you mean {spellings[near[0]]}?" if near else ""
    choices = ", ".join(spellings.values())
    raise UserError(f'There is no {what} "{printable(given)[:40]}": choose from {choices}.{hint}')


def _folded(name: str) -> str:
    return name.strip().casefold().replace("-", "_").replace(" ", "_")


def _check_settings(pairs: Sequence[str], content: GameContent) -> dict[str, str]:
    rules = content.game.rules
    known: dict[str, Sequence[str]] = {**rules.settings, **PREFERENCES}
    if rules.presets:
        known["preset"] = list(rules.presets)
    if content.game.name == Junior.name:
        known["preset"] = ["quest", "story", *SAVES, *rules.presets]
        known |= {"quest": [CAMPAIGN, *content.quests], "chapter": ["2"]}
    chosen = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        setting = one_of(key, known, "setting")
        if not equals:
            raise UserError(f"--set needs a value, like {setting}={known[setting][-1]}.")
        is_chapter = setting == "chapter"  # checked once the quest is known
        chosen[setting] = value if is_chapter else one_of(value, known[setting], f"{setting} value")
    return chosen


def _for_quest(chosen: dict[str, str], content: GameContent) -> dict[str, str]:
    rules = content.game.rules
    settings = {name: value for name, value in chosen.items() if name in rules.outside_presets}
    if "chapter" in chosen:
        numbers = map(str, range(1, len(rules.text.chapters) + 1))
        settings["chapter"] = one_of(chosen["chapter"], numbers, "chapter")
    return settings
