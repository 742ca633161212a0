"""No answer gives away what the campaign has not told."""

import re

import pytest

from assistant.game.moves import Command
from assistant.game.state import Hero
from assistant.language.narrator import Narrator
from assistant.story.answering import definition
from tests.support import quests

# Each secret, and the first chapter at whose start it is known.
SECRETS = {
    r"baby dragon|hatched|is a dragon": 6,
    r"\bMama\b": 6,
    r"\begg\b": 5,
    r"lost (the|Mama Dragon's) egg|instead of his head": 6,
    r"duck (can|could) talk": 6,
    r"Squabble": 7,
    r"Grandpa Cabbage": 8,
}


@pytest.fixture(scope="module")
def openings():
    """How each chapter starts, for a family who played up to it and for one who skipped to it."""
    content = quests.load()
    played = [chapter.steps[0][1:] for chapter in quests.play_quest(content)]
    start = content.game.start([Hero(kind="wizard")], {})[0]
    skipped = [content.game.step(start, Command.of("chapter", chapter=n)) for n in range(1, 9)]
    return [[played[n][::-1], skipped[n]] for n in range(8)]


def text_before(quest, chapter):
    scenes = [
        name for each in quest.chapters[: chapter - 1] for name in quest.reached_from(each.start)
    ]
    unwritten = {"answers", "tries", "cast"}
    parts = [quest.scenes[name].model_dump_json(exclude=unwritten) for name in scenes]
    return " ".join([*parts, *(each.model_dump_json() for each in quest.chapters[: chapter - 1])])


@pytest.mark.parametrize("chapter", range(1, 9))
def test_every_glossary_entry_keeps_its_secrets_at_the_start_of_a_chapter(openings, chapter):
    content = quests.load()
    quest, narrator = content.game.rules.text, Narrator(content.script, {}, {})
    for state, events in openings[chapter - 1]:
        heard = " ".join(sentence for event in events for sentence in narrator.line(event))
        told = f"{text_before(quest, chapter)} {heard} {' '.join(state.ideas.values())}".lower()
        lore = content.game.lore(state)
        replies = [definition(f"who is {term.words[0]}", lore) for term in quest.glossary.values()]
        replies += [topic.reply for topic in lore.topics if topic.source == "story"]
        assert sum(map(bool, replies)) > 20 * chapter
        for reply in replies:
            said = " ".join(sentence for event in reply for sentence in narrator.line(event))
            is_ours = any(reply == each.reply for each in [*lore.terms, *lore.topics])
            names = [c.name for c in quest.characters.values() if c.name in said and is_ours]
            assert [n for n in names if n.lower().removeprefix("the ") not in told] == [], said
            for secret, known_from in SECRETS.items() if is_ours else ():
                is_out = chapter >= known_from or re.search(secret, heard)
                assert is_out or not re.search(secret, said), said
