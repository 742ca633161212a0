"""Whatever is said, in whatever order, Raven answers, keeps its word and loses no game."""

import random

import pytest

from assistant.language import open_sentences
from assistant.language.commands import COMMANDS, Kind
from assistant.progress.games import GAMES, built_in_game, library_in
from assistant.progress.save import Save
from assistant.quest.missions.loading import SAVES
from tests.support import quests
from tests.support.homes import resume
from tests.support.play import spoken_as, start_game


def any_sentence(conversation, chance, kinds=tuple(Kind)):
    book = conversation.state.book
    name = chance.choice([n for n, c in book.by_name.items() if c and COMMANDS[n].kind in kinds])
    return book.sentence(chance.choice(book.by_name[name]))


@pytest.mark.parametrize("dice", ["heroes", "table", "device"])
@pytest.mark.parametrize("game", GAMES)
def test_offers_are_accepted_and_refusals_change_nothing(game, dice, tmp_path):
    chance = random.Random(game + dice)
    conversation, reply = start_game(tmp_path, game, "wizard,rogue,wizard", dice=dice)
    for move in range(80):
        assert reply.offers or reply.answers
        offered = chance.random() < 0.55
        sentence = chance.choice(reply.answers or reply.offers)
        sentence = sentence if offered else any_sentence(conversation, chance)
        before = reply
        spoken = chance.random() < 0.5 and conversation.hear(spoken_as(sentence))
        reply = spoken or conversation.answer(sentence)
        assert reply.say, sentence
        assert reply.ok or not offered or before.answers, f"{sentence}: {reply.say}"
        assert reply.ok or (reply.view, reply.offers) == (before.view, before.offers), sentence
        if move % 25 == 0:
            expecting = conversation.expecting()
            assert expecting.offered <= set(expecting.sentences.values())


def saved_games(library):
    """Each game's seed tells it from the one that replaces it."""
    lines = {game: library.home.journal(game).last() for game in GAMES}
    saves = {game: Save.model_validate(line.state) for game, line in lines.items() if line}
    return {
        game: (save.seed, bool(save.table.get("outcome")), lines[game].has_move)
        for game, save in saves.items()
    }


def replaced_in(before, after):
    gone = before.keys() - after.keys()
    assert not any(before[game][2] for game in gone), "only a game with no move can be undone away"
    return [game for game in before.keys() - gone if before[game][0] != after[game][0]]


@pytest.mark.parametrize("seed", range(3))
def test_no_unfinished_game_is_replaced_without_a_question(seed, tmp_path, monkeypatch):
    chance, replaced = random.Random(seed), 0
    monkeypatch.setattr("secrets.randbits", chance.getrandbits)
    for game in GAMES:
        start_game(tmp_path, game, "fighter", seed=None)
    conversation, reply = resume(tmp_path, seed=None)
    games, agreed = saved_games(conversation.state.library), set()
    for inputs in range(1000):
        if inputs >= 200 and replaced:
            break
        luck = chance.random()
        if luck < 0.04:
            (conversation, reply), agreed = resume(tmp_path, seed=None), set()
        elif luck < 0.08:
            reply = conversation.quiet()
        else:
            sentence = chance.choice(reply.answers or reply.offers)
            if luck < 0.45:
                sentence = any_sentence(conversation, chance, [Kind.LIFECYCLE])
            question = conversation.state.question
            asked = question and question.about.name in ("new_game", "same")
            if asked and sentence in ("yes", "new game", "same as last time"):
                agreed.add(reply.game)
            choosing = question and question.about.name == "earlier_game"
            if "last game" not in sentence and not choosing:  # both swap games on request
                reply = conversation.answer(sentence)
        before, games = games, saved_games(conversation.state.library)
        for game in replaced_in(before, games):
            assert before[game][1] or game in agreed, f"{game} was replaced: {reply.say}"
            agreed.discard(game)
            replaced += 1
    assert replaced


def test_the_command_table_has_every_command_and_slot_of_the_grammars(tmp_path):
    slots, mission = {}, library_in(tmp_path).content(SAVES["mission"])
    for content in [*map(built_in_game, GAMES), quests.load(), mission]:
        heroes = content.game.start([content.game.new_hero("rogue")] * 2, {})[0].heroes
        for command in content.phrasebook(heroes, naming=True).commands:
            slots.setdefault(command.name, set()).update(dict(command.slots))
    for command in open_sentences.commands_named():
        slots.setdefault(command.name, set()).update(dict(command.slots))
    of_one_scene = {
        "choose",
        "suggestion",
        "use",
        "buy",
        "go",
        "task",
        "bribe",
        "place",
        "door",
        "wall",
    }
    in_free_wording = {"story_question", "talk_to", "try", "whether", "about"}
    assert {*slots, *of_one_scene, *in_free_wording, "start"} == set(COMMANDS)
    assert {name: more for name in slots if (more := slots[name] - {*COMMANDS[name].slots})} == {}
