"""Checks the values of flags against the rules, so that a slip gets one clear line."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from assistant.content.game_content import GameContent
from assistant.dialogue.state import StartOptions
from assistant.errors import UserError
from assistant.game.rules import Rules
from assistant.language.typed import printable
from assistant.progress.games import GAMES
from assistant.progress.library import GameLibrary
from assistant.progress.profile import PREFERENCES
from assistant.quest.engine.game import QuestGame
from assistant.quest.loading import CAMPAIGN, quest_id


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


def check_game(game: str) -> str:
    return one_of(game, GAMES, "game")


def check_heroes(heroes: str | None, rules: Rules) -> list[str]:
    if heroes is None:
        return []
    kinds = [one_of(kind, rules.heroes, "hero") for kind in heroes.split(",") if kind.strip()]
    if not 1 <= len(kinds) <= rules.most_players:
        example = ",".join(list(rules.heroes)[:2])
        raise UserError(f"--heroes takes 1 to {rules.most_players} heroes, like {example}.")
    return kinds


def start_options(
    library: GameLibrary, game: str | None, heroes: str | None, pairs: Sequence[str], *, new: bool
) -> StartOptions:
    """Which save the flags mean, and its heroes and settings. The caller adds dice and seed."""
    named = check_game(game) if game else None
    last = library.last_game(named) or named or library.games[0]
    content = library.content(last)
    played = library.content(content.game.name)
    chosen = _check_settings(pairs, played)
    preferences = {name: chosen.pop(name) for name in PREFERENCES if name in chosen}
    preset, rules = chosen.pop("preset", None), played.game.rules
    if preset in rules.presets:
        content, chosen = played, rules.preset(preset) | chosen
    elif preset or "quest" in chosen or ("chapter" in chosen and not content.quest_id):
        name = chosen.get("quest", CAMPAIGN)
        content = library.content(quest_id(name, story_only=preset == "story"))
    elif new and "chapter" not in chosen:
        content = played
    if content.quest_id:
        chosen = _for_quest(chosen, content)
    elif {"quest", "chapter"} & set(chosen):
        raise UserError(f"quest and chapter do not go with preset={preset}: use preset=quest.")
    is_named = bool(named or content.quest_id)
    return StartOptions(content.id, is_named, new, check_heroes(heroes, rules), chosen, preferences)


def _check_settings(pairs: Sequence[str], content: GameContent) -> dict[str, str]:
    rules = content.game.rules
    known: dict[str, Sequence[str]] = {**rules.settings, **PREFERENCES}
    if rules.presets:
        known["preset"] = list(rules.presets)
    if content.game.name == QuestGame.name:
        known["preset"] = ["quest", "story", *rules.presets]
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
