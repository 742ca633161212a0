"""Raven's words, as they are shown to a table that cannot be heard."""

import json
import shutil

import pytest

from assistant.runtime.inbox import Inbox
from assistant.web.buttons import Buttons
from assistant.web.caption import Captions
from assistant.web.page_state import PageState
from assistant.web.presenter import Presenter
from tests.quest.conftest import HOME
from tests.support.play import say, start_game
from tests.web.test_menu import WORDS


def captions_of(reply):
    return Captions(reply.options, Buttons(reply, reply.options, WORDS), WORDS)


@pytest.mark.parametrize(
    ("spoken", "shown"),
    [
        ("Say heal.", "Tap heal."),
        ("Mia, say, hey Raven, fight.", "Mia, tap fight."),
        ("At bedtime, say, boss now.", "At bedtime, tap More."),
        ("To swap a new monster, say, make it a wolf.", "To swap a new monster, tap Swap."),
        ("Tell me what the dice show.", "Tap what the dice show."),
        ("The ducks say quack.", "The ducks say quack."),
        ("It bows, to say thank you.", "It bows, to say thank you."),
        ("Say undo, repeat that, status, or more help.", "Tap Undo, Again or More."),
        ("Say undo, and then, a new rogue.", "Tap Undo, and then tap More."),
        ("Say undo, or roll your two Fate dice.", "Tap Undo, or roll your two Fate dice."),
        ("You can say explore or search.", "You can tap explore or search."),
        ("Now say explore, rogue!", "Now tap explore, rogue!"),
        ("Say night night.", "Tap Ask."),
    ],
)
def test_captions_suit_touch(tmp_path, spoken, shown):
    _, reply = start_game(tmp_path, "junior", "rogue", screen=True)
    assert captions_of(reply).for_touch(spoken) == shown


def test_an_ending_names_the_button_that_plays_again(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "rogue", screen=True)
    reply = say(conversation, "explore", "flee", "yes")
    assert captions_of(reply).for_touch("Say play again.") == "Tap new game."


def test_a_storys_own_words_are_never_rewritten(tmp_path):
    home, line = shutil.copytree(HOME, tmp_path / "home"), "Say yes, and tell me what you see."
    quest = home / "quests/picnic.toml"
    quest.write_text(quest.read_text().replace("An owl asks", f"{line} An owl asks"))
    conversation, _ = start_game(home, "junior", "rogue", settings=["quest=picnic"], screen=True)
    say(conversation, "open the door")
    page = PageState(Inbox())
    for said in ("a button", "repeat that"):
        Presenter(page)(say(conversation, said))
        assert line in json.loads(page.display)["caption"]["touch"][0]


def test_nor_are_the_scenes_and_results_of_any_game(tmp_path):
    conversation, reply = start_game(tmp_path, "junior", "rogue", screen=True)
    script, captions = conversation.state.content.script, captions_of(reply)
    tried = [lines for key, lines in script.lines.items() if key.startswith(("tried", "small"))]
    groups = [*script.scenes.values(), *script.colour.values(), *tried]
    assert [line for lines in groups for line in lines if captions.for_touch(line) != line] == []
