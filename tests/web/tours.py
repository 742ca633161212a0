"""Walks through the fullest moments of each game, pausing wherever the page is worth a look."""

from pathlib import Path

from tests.web.finger import SIZES

FIVE = "fighter,ranger,rogue,cleric,wizard"
BRISK = ["tutorial=off", "stories=none"]


def setting_up(finger, home):
    finger.start(home, None)
    yield "choose a game"
    finger.say("play junior")
    yield "choose a hero"
    finger.say("wizard")
    yield "choose a name"
    finger.open("Type a name")
    yield "keyboard"
    finger.open("Back")
    finger.type("no", "wizard", "no", "that's everyone")
    yield "choose the rules"


def junior(finger, home):
    finger.start(home, "junior", FIVE, seed=4)
    yield "opening tale"
    finger.type("everything on", "call the rogue Princess Wilhelmina the Brave")
    finger.type("call the cleric Christopher", "traits off", "variety off")
    crowd = "wolf wolf gargoyle rats hag strahd sorcerer spider zombie ghoul skeleton"
    for monster in crowd.split():
        finger.raven.type_unseen("explore", f"make it a {monster}")
    finger.type("repeat that")
    yield "eleven monsters"
    finger.open("Swap")
    yield "swapping"
    finger.open("Back", "Fight")
    yield "aiming"
    finger.say("fight the gargoyle")
    yield "fate dice"
    finger.type("the ranger has nine treasure")
    finger.say("minus blank")
    yield "a second chance"
    finger.say("keep it")
    finger.open("Heal")
    yield "healing"
    finger.open("Back", "More")
    yield "more"
    finger.open("Rules")
    yield "rules"
    finger.open("Game length")
    yield "a setting"
    finger.open("Back", "Back", "Fix a number")
    yield "corrections"
    finger.open("Ranger", "Treasure")
    yield "treasure"


def horrified(finger, home):
    finger.start(home, "horrified", FIVE.replace("ranger", "bard"), dice="table", settings=BRISK)
    yield "between duels"
    finger.say("fight")
    finger.say("one")
    yield "twenty sides"
    finger.type("fifteen", "three")
    yield "a choice"
    finger.type("attack", "seven", "four")
    yield "a blow"
    finger.type("two", "attack", "twenty", "sixteen")
    yield "victory"


def cards(finger, home):
    finger.start(home, "cards", FIVE, seed=4)
    yield "opening tale"
    finger.type("gentle monsters")
    yield "cards"
    finger.open("Swap")
    yield "swapping"
    finger.open("Back")
    finger.type("boost")
    finger.open("At will")
    yield "aiming"
    finger.answer(".piece.target")
    yield "twenty sides"
    finger.type("two", "end turn", "end turn")
    yield "a monster comes"


def quest(finger, home):
    """Stops at the first scene of each kind, late in the campaign, when there is most to show."""
    settings = ["preset=quest", "chapter=6", "sidekick=puppy"]
    finger.start(home, "junior", FIVE, settings=settings)
    raven, seen = finger.raven, set()
    while True:
        reply, moves = raven.last, raven.reply.options.moves
        kind = "the end" if reply["outcome"] else "a boss" if reply["quest"]["boss"] else None
        kind = kind or ("a fight" if reply["monsters"] else f"to {moves[0].name}")
        if kind not in seen:
            seen.add(kind)
            raven.show(raven.reply)
            finger.catch_up()
            yield kind
        if reply["outcome"]:
            break
        raven.type_unseen(reply["offers"][0])
    finger.open("More", "Chapters")
    yield "chapters"


def story(finger, home):
    finger.start(home, "junior", "wizard", settings=["preset=story"])
    yield "a choice"
    finger.type("a shiny button", "carry it gently")
    finger.open("Ask")
    yield "asking"
    finger.open("Close", "Try")
    yield "trying"


def mission(finger, home):
    """Five heroes, who find all nine rooms and stop at the first moment of each kind."""
    finger.start(home, "junior", FIVE, settings=["preset=mission", "ages=9,9,9,9,9"])
    raven, seen = finger.raven, set()
    yield "a pick"
    raven.type_unseen("call the cleric Christopher")
    while not raven.last["outcome"]:
        raven.type_unseen(explorer_says(raven.last))
        view, prompt = raven.reply.view, raven.reply.options.prompt.name
        size = "nine rooms" if view.rooms[8:] else "some rooms" if view.rooms[3:] else "few rooms"
        kind = prompt if view.scenery else f"{prompt}, {size}"
        if kind not in seen:
            seen.add(kind)
            raven.show(raven.reply)
            finger.catch_up()
            yield kind
            if kind == "ask_on_board, nine rooms":
                finger.open("More", "Fix the map")
                yield "fixing the map"
                finger.open("Christopher")
                yield "placing a hero"
                finger.open("Close")
    assert "ask_on_board, nine rooms" in seen


def explorer_says(reply):
    return next((o for o in reply["offers"] if o in ("explore", "fight")), reply["offers"][0])


def tale(finger, home):
    finger.start(home, "junior", "wizard", settings=["preset=tale"])
    yield "a pick"
    finger.type("a dragon", "yes", "my big brother", "yes")
    yield "a place"
    finger.type("the beach", "yes")
    yield "a choice"
    while not finger.raven.last["outcome"]:
        finger.type(finger.raven.last["offers"][0])
    yield "the end"


TOURS = [setting_up, junior, horrified, cards, quest, story, mission, tale]


def walk(tour, finger, homes, sizes=SIZES):
    """Yields the name of each stop at each size."""
    for stop in tour(finger, Path(homes, tour.__name__)):
        for size in sizes:
            finger.resize(size)
            yield stop, size
        sizes = sizes[::-1]  # the next stop is first seen as it was drawn, with no resizing
