"""Every picture that the campaign and the storylets name, on the screen and in the storybook."""

import re
import tomllib

import pytest

from assistant.pictures import drawings, emoji_for, names_in, picture_for
from assistant.progress.printing import storybook_of
from tests.support.play import ROOT, say, start_game

_SHOWN = """async ([names, signs]) => {
  const { namedPicture, useEmoji } = await import("./pictures.js");
  useEmoji(signs);
  return names.filter((name) => namedPicture(name));
}"""


def tables(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from tables(inner)


@pytest.fixture(scope="module")
def written():
    files = sorted(ROOT.glob("quests/*/*.toml"))
    return [table for path in files for table in tables(tomllib.loads(path.read_text("utf-8")))]


def named(written):
    pairs = (pair for table in written for pair in table.items())
    return {name for key, name in pairs if key.endswith("picture") and isinstance(name, str)}


def rows(written):
    """The words of each set of buttons that are on offer together, and the picture of each."""
    for table in written:
        if isinstance(choices := table.get("choices"), dict):
            yield {each["do"]: each.get("picture") for each in choices.values() if "do" in each}
        elif choices:
            yield {words: picture_for(words) for words in choices}
        elif "wrong" in table and "answers" in table:
            yield {words: picture_for(words) for words in [table["answers"][0], *table["wrong"]]}


def look(name):
    return drawings().get(name) or emoji_for([name or ""]).get(name)


def test_every_picture_is_a_drawing_or_an_emoji(written):
    assert len(names := named(written)) > 300
    assert [name for name in names if picture_for(name) != name] == []


def test_choices_and_answers_that_are_offered_together_each_have_a_picture_of_their_own(written):
    looks = [{words: look(name) for words, name in row.items()} for row in rows(written)]
    assert len(looks) > 300
    assert [row for row in looks if len(set(row.values()) - {None}) < len(row)] == []


def test_rooms_that_can_be_on_one_map_look_different(written):
    rooms = [room for table in written for room in table.get("rooms", {}).values()]
    places = {
        place
        for table in written
        if isinstance(table.get("places"), dict)
        for place in table["places"]
    }
    for place in places:
        there = [room for room in rooms if place in room.get("places", [place])]
        looks = [look(room["picture"]) for room in there]
        assert [room["name"] for room in there if looks.count(look(room["picture"])) > 1] == []


@pytest.mark.slow
def test_the_page_shows_every_one_in_colour(play, written):
    """With the emoji font that the installer brings."""
    names = sorted(named(written) | {name for row in rows(written) for name in row.values()})
    shown = play(None).page.evaluate(_SHOWN, [names, emoji_for(names)])
    assert set(names) - set(shown) == set()
    assert "fonts-noto-color-emoji" in (ROOT / "deploy/install").read_text()


def test_a_word_with_no_drawing_gets_an_emoji_if_there_is_one():
    names = [*names_in("the bananas"), *names_in("a polar bear"), "bat", "qwerty", "space", "\0"]
    assert {*emoji_for(names)} == {"banana", "polar_bear", "bear", "bat"}


@pytest.mark.parametrize(("invented", "picture"), [("a unicorn", "unicorn"), ("Zorp", None)])
def test_an_invention_is_pictured_by_its_words_or_else_by_its_stand_in(tmp_path, invented, picture):
    conversation, _ = start_game(tmp_path, "junior", "rogue", settings=["preset=tale"], screen=True)
    shown = say(conversation, invented, "yes").view.scenery[0].picture
    assert look(shown)
    assert shown == picture or not picture


@pytest.mark.parametrize("kind", ["mission", "tale"])
def test_every_line_of_a_storybook_has_its_picture(tmp_path, kind):
    conversation, reply = start_game(tmp_path, "junior", "rogue", settings=[f"preset={kind}"])
    while not reply.outcome:
        reply = conversation.answer("explore" if "explore" in reply.offers else reply.offers[0])
    page, _ = storybook_of(conversation.state.active)
    assert page.count("<li><svg") == page.count("<li>") > 5
    assert '<header><svg><use href="#place-' in page
    assert "</text></svg>" in page, "an emoji"
    assert [id_ for id_ in re.findall('href="#(.*?)"', page) if f'id="{id_}"' not in page] == []
