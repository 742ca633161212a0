"""Checks all of a family's own files: house rules, wordings, quests and storylets."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.content.lint import FileReport, UnknownWords, lint
from assistant.content.overrides.discover import storylet_files
from assistant.content.overrides.loader import OverrideLoader
from assistant.content.overrides.problems import InvalidFile, shown
from assistant.content.overrides.reading import guessed_words
from assistant.game.junior.game import Junior
from assistant.progress.games import GAMES, built_in_game
from assistant.quest import checks
from assistant.quest.loading import QuestLoader
from assistant.quest.missions.checks import unheard
from assistant.quest.missions.files import OwnFile, own_files

_TRIAL_MOVES = 1500
_NOT_UNICODE = 'it is not in UTF-8, so Raven has to guess at "{}". Save it again as UTF-8.'
_SAME_NAME = '{} has the same name, so Raven calls this one "{}". Rename one of the two.'


@dataclass
class HouseCheck:
    home: Path

    def __post_init__(self) -> None:
        self.loader = OverrideLoader(self.home, GAMES, built_in_game, _TRIAL_MOVES)
        junior = cache(lambda: self.loader.load(Junior.name).content)
        self._quests = QuestLoader(self.home, junior)
        self.quests = [source for source in self._quests.sources.values() if not source.built_in]
        self.storylets = own_files(self.home, junior()) if storylet_files(self.home) else []
        self._junior = junior

    @property
    def has_words_to_hear(self) -> bool:
        return bool(self.quests or self.storylets) or any(
            file.kind != "spoken" for file in self.loader.files
        )

    def reports(self, unknown_words: UnknownWords | None) -> dict[str, FileReport]:
        """By name. Without `unknown_words`, the vocabulary is not checked."""
        quests = {quest.name: self._check_quest(quest.id, unknown_words) for quest in self.quests}
        reports = lint(self.loader, unknown_words) | quests
        reports |= {
            each.name: self._check_storylets(each, unknown_words) for each in self.storylets
        }
        paths = [(file.name, file.path) for file in self.loader.files]
        paths += [(file.name, file.path) for file in self.storylets]
        paths += [(quest.name, path) for quest in self.quests for path in quest.paths]
        for name, path in paths:
            if not reports[name].left_out and (words := guessed_words(path)):
                reports[name].doubts.append(_NOT_UNICODE.format(shown(" ".join(words))))
        for quest in self.quests:
            if quest.namesake:
                called = quest.id.replace("_", " ")
                reports[quest.name].doubts.append(_SAME_NAME.format(quest.namesake, called))
        return reports

    def _check_storylets(self, file: OwnFile, unknown_words: UnknownWords | None) -> FileReport:
        if file.problems:
            return FileReport({problem: [] for problem in file.problems}, left_out=True)
        grammar = self._junior().grammar
        problems = unheard(file.storylets, grammar, unknown_words) if unknown_words else ()
        additions = [f"the {key.replace('s.', ' ', 1).replace('_', ' ')}" for key in file.keys]
        return FileReport({problem: [] for problem in problems}, additions=additions)

    def _check_quest(self, name: str, unknown_words: UnknownWords | None) -> FileReport:
        try:
            content = self._quests.load(name)
        except InvalidFile as invalid:
            return FileReport({problem: [] for problem in invalid.problems}, left_out=True)
        quest = content.game.rules.text
        problems = checks.warnings(quest, content)
        problems += checks.unheard(quest, content.grammar, unknown_words) if unknown_words else []
        addition = f'a quest, which starts when you say "play the {name.replace("_", " ")} quest"'
        return FileReport({problem: [] for problem in problems}, additions=[addition])
