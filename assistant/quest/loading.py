"""Makes a playable game from a quest file and Junior's rules and words."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from assistant.builtin import GRAMMARS, RULES
from assistant.content.game_content import GameContent
from assistant.content.overrides.problems import InvalidFile
from assistant.content.tables import Key, Tables, joined, merged
from assistant.language.grammar import Grammar
from assistant.language.scene_book import as_spoken
from assistant.language.script import Script
from assistant.language.typed import LONGEST_LINE
from assistant.quest import checks
from assistant.quest.engine.game import QuestGame
from assistant.quest.files import InvalidQuest, find_quests, read_quest, title_of
from assistant.quest.schema import Quest

CAMPAIGN = "castle"
OWN_CASTLE = "our_castle"  # a family's quest of the same name


def quest_id(name: str, *, story_only: bool) -> str:
    """Each quest has two saves, so that a bedtime story does not move the older children's game."""
    return f"{'story' if story_only else 'quest'}-{name}"


class QuestLoader:
    def __init__(self, home: Path, junior: Callable[[], GameContent]) -> None:
        """`junior` has the family's house rules, so their heroes and words work in a quest."""
        self.sources, self._junior = find_quests(home), junior
        self.own = [name for name in self.sources if name != CAMPAIGN]
        self.ids = {
            quest_id(name, story_only=story_only): (name, story_only)
            for name in self.sources
            for story_only in (False, True)
        }

    def listed_in(self, content: GameContent) -> GameContent:
        """A game in which the family's quests can be asked for, by file name or by title."""
        if not self.own:
            return content
        grammar = content.grammar.model_dump()
        for name in self.own:
            if title := as_spoken(title_of(self.sources[name])[:LONGEST_LINE]).strip():
                grammar["commands"][f"quest quest={name}"] = [f"[let's] play {title}"]
                grammar["commands"][f"quest mode=story quest={name}"] = [f"tell [me|us] {title}"]
        return replace(content, grammar=Grammar.model_validate(grammar), quests=self.own)

    def content(self, game: str) -> GameContent:
        """Raises InvalidQuest."""
        name, story_only = self.ids[game]
        try:
            return self.load(name, story_only=story_only)
        except InvalidFile as invalid:
            where = f"{self.sources[name].name}: {invalid.problems[0]}"
            raise InvalidQuest(f"Cannot play {where} `raven check` lists every fault.") from None

    def load(self, name: str, *, story_only: bool = False) -> GameContent:
        """Raises InvalidFile. The tests check the built-in quests, so that they start sooner."""
        source = self.sources[name]
        quest, slips = read_quest(source)
        content = _quest_content(self._junior(), name, quest, story_only=story_only)
        if not source.built_in and (errors := checks.errors(quest, content, slips)):
            raise InvalidFile(*errors, *checks.warnings(quest, content))
        return content


@cache
def _ours(folder: Path, layer: str) -> Tables:
    return tomllib.loads((folder / f"{layer}.toml").read_text("utf-8"))


def _sentences(junior: GameContent, ours: Tables) -> Tables:
    """A sentence to which the family has given another meaning keeps theirs."""
    if not junior.house_files:
        return ours
    book, patterns = junior.phrasebook(), junior.grammar.patterns
    commands = {
        entry: [pattern for pattern in patterns(templates) if not book.understand(pattern)]
        for entry, templates in ours["commands"].items()
    }
    return ours | {"commands": commands}


def _both_lists(_: Key, first: Any, second: Any) -> Any:
    return joined(first, second) if isinstance(first, list) else first


def layered(junior: GameContent, layers: Sequence[str]) -> tuple[Tables, Grammar, Script]:
    """Junior's rules and words, with the files of these names laid over them in turn."""
    rules, grammar = dict(junior.rules), junior.grammar.model_dump()
    # A quest tells its own story, in place of Junior's.
    script = junior.script.model_dump(exclude={"adventures", "scenes", "questions"})
    del script["lines"]["begins"]
    for layer in layers:
        rules = merged(rules, _ours(RULES, layer))
        sentences = _sentences(junior, _ours(GRAMMARS / "heard", layer))
        grammar = merged(grammar, sentences, _both_lists)
        script = merged(script, _ours(GRAMMARS / "spoken", layer))
    return rules | {"presets": {}}, Grammar.model_validate(grammar), Script.model_validate(script)


def _quest_content(
    junior: GameContent, name: str, quest: Quest, *, story_only: bool
) -> GameContent:
    rules, grammar, script = layered(junior, ["quest"])
    rules |= {
        "quest_id": CAMPAIGN if name == OWN_CASTLE else name,  # the JSON gives its file's name
        "text": quest,
        "story_only": story_only,
    }
    built_in = junior.built_in
    return replace(
        junior,
        game=QuestGame(rules),
        grammar=grammar,
        script=script,
        rules=rules,
        built_in=built_in and _quest_content(built_in, name, quest, story_only=story_only),
        quest_id=quest_id(name, story_only=story_only),
    )
