"""Players, their portraits and a parent's limits, by touch alone."""

import shutil

import pytest

from tests.players.conftest import SAMPLE, stored

pytestmark = pytest.mark.slow


def test_players_sit_down_and_pick_a_picture_and_a_parent_sets_limits(play, tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    finger = play("junior", home=tmp_path)
    for sentence in [
        "Mia is playing too",
        "Leo is playing too",
        "that's everyone",
        "classic",
        "Leo's picture is the duck",
        "Leo is 7 years old",
        "we have twenty minutes",
        "never louder than this",
        "forget Zoë",
        "yes",
    ]:
        for label in finger.way_to(sentence):
            finger.open(label)
            assert finger.faults() == [], (sentence, label)
        finger.touch(f'[data-say="{sentence}"]')
        assert finger.reply()["ok"]
        assert finger.faults() == [], sentence
    faces = finger.page.locator(".piece .own use").evaluate_all(
        "all => all.map(u => u.href.baseVal)"
    )
    assert faces == ["#character-pet_owl", "#character-duck"]
    assert {name: each.age for name, each in stored(tmp_path).items()} == {"Mia": 9, "Leo": 7}
    state = finger.raven.conversation.state
    assert (state.timer.limit is not None, state.profile.loudest) == (True, 0)
