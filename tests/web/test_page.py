"""What the page shows of the table, and what its buttons do."""

from dataclasses import replace

import pytest

from assistant.game.moves import Event
from assistant.game.view import Label

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=f()>&lt;$&"
MOVING = "document.getAnimations().map((each) => each.animationName)"
TWO_WOLVES = ["explore", "make it a wolf", "explore", "make it a wolf"]
LISTENING = {"raven": "listening", "hearing": "listening", "sound": "on", "level": 0}


def test_the_table_is_shown_and_can_be_put_right(play):
    finger = play("junior", "fighter,wizard")
    page = finger.page
    finger.say("explore")
    finger.choose("make it a wolf")
    assert page.inner_text(".piece[aria-current] .name") == "Wizard"
    assert finger.pictures("#monsters .portrait") == ["monster-wolf"]
    finger.say("fight")
    assert finger.pictures("#cue") == ["hero-wizard", "icon-fight", "die-6", "die-6"]
    assert page.inner_text(".foe .name") == "Wolf"
    finger.type("i got a minus and a blank")
    assert finger.each("#fallen .die") == ["minus", "blank"]
    assert page.inner_text("#heard") == "minus blank", "what Raven understood"

    finger.choose("the fighter has three treasure")
    assert page.locator('[aria-label="Treasure: 3"]').count() == 1
    finger.choose("the wizard has two")
    assert finger.health() == [6, 2, 1]
    undone = finger.answer('[data-control="undo"]')
    assert finger.health() == [6, 5, 1]
    assert finger.answer('[data-control="repeat"]')["say"] == undone["say"]


def test_a_re_roll_shows_its_dice_its_price_and_its_target(play):
    finger = play("junior", "wizard", settings=["rerolls=on"])
    finger.type(*TWO_WOLVES, "the wizard has four treasure")
    finger.open("Fight")
    assert finger.answer("#monsters .piece:last-child")["heard"] == "fight the second wolf"
    finger.say("minus blank")
    assert finger.each("#moves .die") == ["minus", "blank", "minus", "blank", "minus", "blank"]
    assert finger.each("#moves .cost", "textContent") == ["\u22122", "\u22122", "\u22124"]
    finger.say("roll the minus again")
    assert (finger.each("#fallen .die"), finger.each(".foe .twin", "textContent")) == (
        ["blank"],
        ["2"],
    )
    finger.say("minus")
    finger.type("status")
    assert finger.each("#fallen .die") == ["blank", "minus"]
    assert finger.each(".foe .twin", "textContent") == ["2"]
    finger.say("roll the blank again")
    finger.say("blank")
    assert finger.each("#fallen .die") == ["minus", "blank"]


def test_undo_first_closes_a_row_or_the_keyboard(play):
    finger = play("junior", "fighter,wizard")
    finger.type("explore")
    for way in [["Heal"], ["More", "Heroes", "Name a hero", "Wizard"]]:
        finger.open(*way, "Undo")
        assert not finger.page.is_visible("#cue .control, #sheet form")
    finger.open("Undo")
    assert not finger.page.is_visible("#sheet")
    assert finger.say("search")["turn"] == "wizard", "nothing was sent before this"


def test_a_held_button_is_explained_and_makes_no_move(play):
    finger = play("cards", "wizard")
    finger.type("gentle monsters")
    caption, offers = finger.page.inner_text("#caption"), finger.raven.last["offers"]
    finger.hold('[data-say="boost"]')
    held = finger.reply()
    assert held["say"].startswith("Boost. Play a blue card")
    assert held["say"].endswith("It costs 1 card.")
    assert finger.page.inner_text("#remark") == held["say"]
    for label, explained in [("At will", "Attack with"), ("Undo", "takes back")]:
        finger.hold("button", label)
        assert explained in finger.reply()["say"]
    assert (finger.page.inner_text("#caption"), finger.raven.last["offers"]) == (caption, offers)
    finger.say("boost")


def test_news_leaves_the_caption_and_its_question_in_view(play):
    finger = play("cards", "fighter,rogue,wizard")
    page, raven = finger.page, finger.raven
    finger.type("gentle monsters")
    while raven.last["monsters"]:
        finger.type(f"the {raven.last['monsters'][0]['label']} has zero")
    raven.show(raven.conversation.announce(Event.of("microphone_lost")))
    finger.catch_up()
    assert "microphone" in page.inner_text("#remark")
    assert page.inner_text("#question") == "Do you want another wave? Tap yes or no."
    assert "win" in page.text_content("#say")
    assert (finger.pictures("#cue")[1], finger.faults()) == ("icon-wave", [])

    touch, raven.shown = raven.shown, LISTENING | {"raven": "speaking", "interruptible": True}
    page.wait_for_selector("#question:text('Say yes or no')")
    assert finger.pictures("#doing") == ["icon-speaking", "icon-listening"]
    raven.shown = touch
    page.wait_for_selector("#question:text('Tap yes or no')")


def test_a_name_is_typed_on_the_screen_and_stays_text(play):
    finger = play("junior")
    page = finger.page
    finger.say("rogue")
    finger.open("Type a name")
    for key in ["m", "o", "x", "Erase", "Space", "b"]:
        finger.touch(f'.keys [aria-label="{key}"]')
    assert finger.answer(".finish")["heroes"][0]["name"] == "Mo B"

    finger.type("that's everyone", "classic")
    finger.open("More", "Heroes", "Name a hero", "Mo B")
    page.keyboard.type(MARKUP)
    assert finger.answer(".finish")["heroes"][0]["name"] == MARKUP
    assert page.text_content("#heroes .name") == MARKUP
    assert page.text_content("#cue .label") == f"{MARKUP}'s turn"
    assert MARKUP in page.text_content("#say")
    assert page.locator("img").count() == 0


def test_a_hit_shakes_unless_motion_is_reduced(play):
    finger = play("horrified", "fighter", dice="table")
    page = finger.page
    finger.type("fight", "one", "fifteen", "three", "attack", "seven")
    finger.say("four")
    assert page.inner_text(".hit .change") == "\u22125"
    assert page.evaluate(MOVING) == []
    page.emulate_media(reduced_motion="no-preference")
    shake = page.eval_on_selector(".hit .niche", "(e) => getComputedStyle(e).animationName")
    page.emulate_media(reduced_motion="reduce")
    assert shake == "shake"


def test_a_familys_additions_are_shown_and_a_broken_file_is_named(play, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "junior.toml").write_text(
        "dice = 6\n[heroes]\nknight = {}\nsquire = {}\n"
        '[monsters]\nsock_puppet = { colour = "brown" }\n'
    )
    (tmp_path / "rules" / "common.toml").write_text("most_players = [\n")
    finger = play("junior", "knight,squire", home=tmp_path)
    assert "common" in finger.page.text_content("#say")
    finger.say("explore")
    finger.choose("make it a sock puppet")
    assert finger.each(".piece .name", "textContent") == ["Knight", "Squire", "Sock puppet"]
    assert finger.pictures("#monsters .portrait") == ["monster-other"]
    finger.open("Heal")
    assert finger.faults() == []
    finger.open("Back")
    finger.say("fight")
    assert finger.faults() == []
    assert finger.choose("plus plus plus minus blank blank")["monsters"] == []


def test_a_quest_shows_its_scene_goal_and_things_and_takes_a_typed_idea(play):
    finger = play("junior", "wizard", settings=["preset=quest", "chapter=6"])
    raven = finger.raven
    while raven.reply.options.prompt.name != "ask_idea":
        raven.type_unseen(raven.last["offers"][0])
    finger.type("repeat that")
    view, options = raven.reply.view, raven.reply.options
    assert [name.split("-")[1] for name in finger.pictures(".scenery")] == [view.scenery[0].picture]
    assert finger.pictures(".steps").count("icon-special") == view.goal.done > 0
    assert finger.each(".kit > *") == ["frost spell", *raven.last["heroes"][0]["items"]]
    assert len(finger.each("#friends > *")) == len(view.friends) > 0

    # A parent's quest may name pictures that nobody has drawn.
    labels = dict.fromkeys(options.moves, Label(picture="flibbertigibbet"))
    view = replace(view, scenery=[Label("Nowhere", "nowhere"), *view.scenery[1:]])
    raven.show(replace(raven.reply, view=view, options=replace(options, labels=labels)))
    finger.catch_up()
    assert (finger.faults(), finger.each("#moves .token", "textContent")) == ([], ["1", "2", "3"])

    finger.open("Type your own")
    finger.page.keyboard.type("tag")
    assert "tag" in finger.answer(".finish")["say"].lower()
    assert "tag" in finger.say("yes")["say"].lower()


def test_ordinary_dice_are_tapped_one_at_a_time(play):
    finger = play("junior", "wizard")
    finger.say("search")
    finger.open("Ordinary dice", "1", "Back", "Ordinary dice", "6")
    assert finger.each("#cue .dice .die", "textContent") == ["6"]
    assert finger.answer("button", "3")["heard"] == "plus blank"


def test_a_riddle_stays_in_view_and_a_long_tale_unfolds(play):
    finger = play("junior", "wizard", settings=["preset=story"])
    assert finger.page.inner_text("#pinned") == "What will you put in your pocket, for luck?"
    hidden = "(e) => e.scrollHeight - e.clientHeight"
    assert finger.page.eval_on_selector("#say", hidden) > 20
    finger.touch("#say")
    finger.page.wait_for_selector(".unfolded")
    assert finger.page.eval_on_selector("#say", hidden) <= 1
    finger.type("a shiny button", "carry it gently", "knock on the door")
    assert "I have four legs" in finger.page.inner_text("#pinned")
    assert finger.faults() == []


def test_an_idea_is_typed_without_capitals_and_its_limit_is_shown(play):
    finger = play("junior", "wizard", settings=["preset=story"])
    finger.open("Type your own")
    finger.touch('.keys [aria-label="a"]')
    finger.page.keyboard.type(" very long and wiggly purple toy worm")
    assert not finger.page.is_visible(".full")
    finger.page.keyboard.type("sss")
    assert finger.page.is_visible(".full")
    finger.page.keyboard.press("Backspace")
    finger.page.keyboard.press("Backspace")
    assert finger.each("#sheet input", "value") == ["a very long and wiggly purple toy worm"]
    assert "very long and wiggly purple toy worm" in finger.answer(".finish")["say"]


def test_a_swaps_many_figures_rise_over_the_table(play):
    finger = play("junior", "wizard")
    finger.type("everything on", "explore")
    finger.open("Swap")
    assert len(finger.each(".raised #moves button")) > 10
    assert (finger.each("#moves .cramped"), finger.faults()) == ([], [])
    assert finger.answer("#moves button", "Werewolf")["monsters"][0]["monster"] == "werewolf"
    assert not finger.page.is_visible(".raised")


def test_a_suggested_name_shows_its_first_letter(play):
    finger = play("junior")
    names = finger.type("wizard")["offers"][:2]
    assert finger.each("#moves .token", "textContent") == [name[0].upper() for name in names]
