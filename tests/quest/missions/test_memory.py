"""What missions keep: the place in one, and friends, rivals, items and pages from all of them."""

import json
import random

import pytest

from assistant.progress.printing import storybook_of
from assistant.quest.missions.phases import PHASES
from tests.saves.sampler import SAMPLES, standing
from tests.saves.test_samples import kept_of
from tests.support.homes import table_of, write
from tests.support.missions import next_line, play_to_the_end, play_until
from tests.support.play import say

SAMPLE_SAVES = sorted(SAMPLES.glob("format-*/junior-*/*.jsonl"))


def state_of(conversation):
    return conversation.state.active.state


def titles(conversation):
    return [page.title for page in state_of(conversation).pages]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["mission", "tale"])
def test_a_pulled_plug_at_any_move_loses_nothing(play, kind):
    conversation, reply = play(f"preset={kind}", "ages=9,9")
    chance = random.Random(1)
    while not reply.outcome:
        reply = say(conversation, next_line(conversation, reply, chance))
        before = state_of(conversation)
        conversation, resumed = play(game=None, heroes=None)
        assert (state_of(conversation), table_of(resumed)) == (before, table_of(reply))


def test_each_has_a_save_of_its_own(play, tmp_path):
    for preset in ("mission", "tale", "quest", "classic"):
        conversation, reply = play(f"preset={preset}")
        say(conversation, reply.offers[0])
    saves = {path.stem for path in (tmp_path / "saves").iterdir()}
    assert saves == {"junior-mission", "junior-tale", "quest-castle", "junior"}


def test_inventions_are_named_in_the_story_and_come_back(play):
    conversation, _ = play("preset=tale", heroes="wizard")
    names = {
        "my teddy": "your teddy",
        "a giant sausage": "the giant sausage",
        "an attic": "the attic",
    }
    for idea, name in names.items():
        reply = say(conversation, f"my idea is {idea}", "yes")
        assert name in reply.as_json()["say"].lower()
    play_to_the_end(conversation, reply)
    play_to_the_end(conversation, say(conversation, "another tale"))
    [guest] = state_of(conversation).guests.values()
    assert guest.name in ("your teddy", "the giant sausage")


@pytest.mark.parametrize(("choice", "role"), [(0, "old_friend"), (2, "rival")])
def test_a_villain_becomes_a_friend_or_a_rival(play, choice, role):
    conversation, reply = play("preset=mission")
    reply = play_until(conversation, reply, lambda _, state: state.scene == "finale")
    villain = say(conversation, reply.offers[choice]).view.quest["villain"]
    say(conversation, "another mission")
    assert state_of(conversation).legacy.people[villain].role == role


def test_the_gift_is_brought_to_the_next_mission(play):
    conversation, reply = play("preset=mission")
    play_to_the_end(conversation, reply)
    [gift] = state_of(conversation).legacy.items
    reply = play_until(conversation, say(conversation, "another mission"), lambda _, s: s.tiles)
    assert [gift] in [hero["items"] for hero in reply.view.heroes]


def test_the_campaign_lends_only_what_the_family_has_met(play):
    conversation, _ = play("preset=quest")
    say(conversation, "a shiny button", "carry it gently", "a mission")
    legacy = state_of(conversation).legacy
    assert ([*legacy.people], legacy.inventions) == (["Mister Noggin"], ["a shiny button"])


def test_a_rematch_has_the_same_story(play):
    conversation, reply = play("preset=mission", "ages=9,9", heroes="fighter,wizard")
    reply = play_until(conversation, reply, lambda _, state: state.task)
    while not reply.outcome:
        reply = say(
            conversation, "end your turn" if "end your turn" in reply.offers else reply.offers[0]
        )
    assert (reply.outcome, reply.offers) == ("lost", ["another mission", "rematch"])
    again = say(conversation, "rematch")
    assert again.outcome is None
    for key in ("title", "kind", "villain"):
        assert again.view.quest[key] == reply.view.quest[key]
    assert say(conversation, "undo").outcome in ("lost", None)
    assert len(titles(conversation)) == 1


def test_another_mission_never_replaces_one_that_is_under_way(play):
    conversation, reply = play("preset=mission")
    before = say(conversation, reply.offers[0])
    after = conversation.answer("another mission")
    assert (after.ok, table_of(after)) == (False, table_of(before))


def test_the_storybook_outlasts_new_heroes_and_a_full_shelf(play):
    conversation, reply = play("preset=tale", heroes="wizard")
    play_to_the_end(conversation, reply)
    [title] = titles(conversation)
    for _ in range(12):
        conversation, reply = play("preset=tale", heroes="rogue", new=True)
        say(conversation, reply.offers[0])
    html, paragraphs = storybook_of(conversation.state.active)
    assert paragraphs[2].startswith(f"1. {title}\n")
    assert "wizard" in paragraphs[2]
    assert ". In the " in paragraphs[2]
    assert ("<h2>1. " in html, "<h2>2. " in html) == (True, False)


def test_bringing_back_an_older_tale_loses_no_later_page(play):
    conversation, reply = play("preset=tale", heroes="wizard")
    play_to_the_end(conversation, reply)
    play_to_the_end(conversation, say(conversation, "another tale"))
    both = titles(conversation)
    say(conversation, "bring back the last game")
    assert titles(conversation) == both[:1]
    say(conversation, "another tale")
    assert titles(conversation) == both


def test_every_waiting_phase_of_a_mission_has_a_sample():
    waiting = {phase for phase in PHASES.names if PHASES.triggers(phase)}
    assert {path.stem for path in SAMPLE_SAVES if path.parent.name == "junior-mission"} == waiting


@pytest.mark.parametrize("sample", SAMPLE_SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_sample_opens_as_it_was_and_is_played_on_from(play, tmp_path, sample):
    """Never edit a sample to pass: families hold files just like it."""
    write(tmp_path, f"saves/{sample.parent.name}.jsonl", sample.read_bytes())
    conversation, reply = play(game=None, heroes=None)
    assert standing(reply) == json.loads(sample.with_name("opens-as.json").read_text())[sample.stem]
    stored = json.loads(sample.read_bytes())["state"]["table"]
    assert kept_of(stored, state_of(conversation).model_dump(mode="json")) == stored
    assert say(conversation, reply.offers[0]).offers
