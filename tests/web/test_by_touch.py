"""Each game in Chromium, from an empty home to its end, by a finger that taps everything twice."""

import random
from itertools import cycle

import pytest

from tests.web.support import every_button

pytestmark = pytest.mark.slow

SET_UP = {
    "junior": ["play junior", "wizard", "no", "that's everyone", "first game"],
    "horrified": ["play horrified", "rogue", "that's everyone"],
    "cards": ["play cards", "cleric", "no", "that's everyone", "next", "gentle monsters"],
    "quest": ["play junior", "wizard", "no", "that's everyone", "quest"],
}
BEST_FIRST = ["fight", "attack", "daily", "at will", "explore", "end turn"]
GAPS = [100, 800, 250, 600, 400, 700, 300, 500, 200]  # milliseconds
# All that a tap can change: what has been sent to Raven, and which buttons are showing.
STATE = """() => {
  if (!window.sent) {
    const send = window.fetch;
    window.sent = 0;
    window.fetch = (...request) => (window.sent++, send(...request));
  }
  return [window.sent, [...document.querySelectorAll("button")].map((e) => e.textContent).join()];
}"""


class Child:
    """Taps twice in the same place. Raven always answers between the two, which is the worst."""

    def __init__(self, finger):
        self.finger, self.gaps, self.tried = finger, cycle(GAPS), set()

    def tap(self, selector, text=None):
        finger, page = self.finger, self.finger.page
        place = finger.find(selector, text)
        before = page.evaluate(STATE)
        page.touchscreen.tap(*place)
        first = page.evaluate(STATE)
        assert first != before, "the first tap counts"
        if first[0] > before[0]:
            finger.reply()
        else:  # a display keeps the page from taking the passing time for a hang
            finger.raven.show(finger.raven.conversation.explain("Go on."))
            finger.catch_up()
        between, gap = page.evaluate(STATE), next(self.gaps)
        finger.wait(gap)
        page.touchscreen.tap(*place)
        assert page.evaluate(STATE) == between, f"{selector} {text}, again after {gap} ms"

    def choose(self, sentence):
        for label in self.finger.way_to(sentence):
            self.tap("button", label)
        self.tap(f'[data-say="{sentence}"]')
        self.tried.add(sentence)
        reply = self.finger.raven.last
        assert (reply["heard"], reply["ok"]) == (sentence, True), reply
        if self.finger.page.is_visible("#sheet"):
            self.tap("button", "Close")
        return reply

    def try_the_rest(self):
        """Each kind of button that has not been tapped yet is tapped, and taken back."""
        raven = self.finger.raven
        display = raven.display()
        for _, button in every_button(display["moves"], display["pad"], display["extras"]):
            kind = button["icons"][-1] if "icons" in button else str(len(button.get("faces", ())))
            if kind not in self.tried and kind not in ("next", "name", "same"):
                self.tried.add(kind)
                self.choose(button["say"])
                if kind != "retell":
                    self.tap('[data-control="undo"]')


def next_move(reply, chance):
    """Bold moves, and lucky dice."""
    offers = reply["answers"] or reply["offers"]
    if reply["roll"] and not reply["answers"]:
        return chance.choice(offers[:2] if "F" in reply["roll"] else offers[len(offers) // 2 :])
    return next((o for verb in BEST_FIRST for o in offers if o.startswith(verb)), offers[0])


@pytest.mark.parametrize("game", SET_UP)
def test_a_whole_game_in_which_no_second_tap_makes_a_move(play, game):
    finger, chance = play(None), random.Random(1)
    child, raven = Child(finger), finger.raven
    for sentence in SET_UP[game]:
        child.choose(sentence)
    for _ in range(150):
        child.try_the_rest()
        reply = raven.last
        assert finger.faults() == []
        if reply["outcome"]:
            break
        assert finger.health() == [piece["hp"] for piece in reply["heroes"] + reply["monsters"]]
        move = next_move(reply, chance)
        named = next(b["say"] for _, b in moves_of(raven.display()) if b["say"].startswith(move))
        child.choose(named)
    assert (reply["game"], reply["outcome"]) == (game.replace("quest", "junior"), "won")
    assert finger.page.is_visible(".map" if game == "quest" else ".notice.won")
    child.tap("#moves button:last-child")
    assert raven.last["ok"], "there is a way on from the end"


def moves_of(display):
    return every_button(display["moves"], display["pad"])


def test_no_second_tap_makes_a_move_under_more_or_on_the_keyboard(play):
    finger = play("horrified", "fighter,wizard", dice="table")
    child, raven = Child(finger), finger.raven
    finger.type("fight", "one", "fifteen", "three", "attack")
    for label in ["More", "Heroes", "Name a hero", "Wizard"]:
        child.tap("button", label)
    finger.touch('.keys [aria-label="a"]')
    for place in [finger.find('.keys [aria-label="n"]')] * 2:  # a letter may come twice
        finger.page.touchscreen.tap(*place)
    child.tap(".finish")
    assert (raven.last["heroes"][1]["name"], raven.last["roll"]) == ("Ann", "1d20")
    child.tap('[data-control="repeat"]')
    for sentence in ["the wizard has four", "louder", "extra healing on", "help", "pause"]:
        child.choose(sentence)


def test_a_second_tap_misses_buttons_that_come_late(play):
    finger = play("junior", "wizard")
    place = finger.find('[data-say="search"]')
    finger.page.touchscreen.tap(*place)
    finger.wait(1500)
    finger.reply()
    before = finger.page.evaluate(STATE)
    finger.wait(200)
    assert finger.page.locator(".guarded").count() > 0
    finger.page.touchscreen.tap(place[0], place[1] - 20)
    assert finger.page.evaluate(STATE) == before
    finger.say("plus plus")


def spell(finger, words):
    for sign in words:
        finger.touch(f'.keys [aria-label="{sign.replace(" ", "Space")}"]')
    assert finger.each("#sheet input", "value") == [words]
    return finger.answer(".finish")


def test_a_child_asks_talks_and_tries_by_pictures(play):
    finger = play("junior", "fighter,wizard", settings=["preset=quest"], seed=1)
    first = finger.type("a shiny button", "carry it gently")
    assert finger.each("#moves button", "dataset.say") == first["offers"]
    [smallest, *_] = sorted(finger.each("#moves button", "offsetWidth"))
    assert smallest > 1.5 * max(finger.each("#extras button", "offsetWidth"))

    def tap(*labels):
        finger.open(*labels[:-1])
        reply = finger.answer("button", labels[-1])
        assert not finger.page.is_visible("#sheet"), "the choices are back"
        return reply

    finger.open("Ask")
    assert "friendly skeleton" in finger.answer('[data-say="what is Mister Noggin"]')["say"]
    assert "a shiny button" in tap("Ask", "Our things")["say"]
    finger.open("Ask")
    finger.touch("#sheet [aria-haspopup]", "Mister Noggin")
    assert "Good day" in tap("Hello!")["say"]
    finger.hold('[data-say="slide down the hole"]')
    assert "isn't scary" in finger.reply()["say"]
    finger.open("Ask", "Type a question")
    assert "friendly skeleton" in spell(finger, "who is noggin")["say"]
    assert "a blanket" in tap("Try", "Give", "Blanket")["say"]
    assert (finger.raven.last["offers"], finger.raven.last["turn"]) == (first["offers"], "fighter")
    assert tap("Ask", "Pass my turn")["turn"] == "wizard"
    finger.open("Try", "Type an idea")
    assert "your sock" in spell(finger, "give my sock")["say"]
    assert tap("Ask", "Raven chooses")["offers"] != first["offers"]
    finger.type("undo")
    assert tap("Ask", "Night night")["attention"] == "dozing"
