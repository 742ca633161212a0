"""A whole game of Junior in a family's own words, from microphone to loudspeaker."""

from itertools import chain, cycle

import pytest

from tests.support.live import Raven, similarity, transcribe

pytestmark = pytest.mark.slow

SHORT_GAME = "hits = { big = 2, boss = 4 }\n"
REPEATS = 3
PARENT, MIA, LEO = "rms", "slt-child", "slt"
CHILDREN = {"wizard": ("Mia", MIA), "fighter": ("Leo", LEO)}
# The parent says those with a name in them.
WORDINGS = {
    "explore": ["{name} wants to explore", "can I go and explore", "let's look in the next room"],
    "fight": ["{name} wants to fight the {foe}", "I want to fight the {foe} and I got two pluses"],
    "roll": ["oh yes, I got two pluses", "that's a plus and a plus"],
}


def tell(raven, sentence, voice):
    """The parent says yes when Raven checks. If nothing is taken, someone else says it."""
    speakers = chain([voice], cycle([PARENT, LEO]))
    for _ in raven.repeats.tries(sentence):
        speaker = next(speakers)
        reply = raven.try_saying(sentence, speaker)
        if reply and not reply["ok"] and "yes" in reply["answers"]:
            reply = raven.try_saying("yes that's right", PARENT)
        print(speaker, sentence, reply and (reply["heard"], reply["say"]), sep=" | ", flush=True)
        if reply and reply["ok"]:
            break
    return reply


def set_up(raven):
    raven.reply()
    for line in ["tutorial off", "no stories", "shorter", "faster", "faster"]:
        raven.type(line)
    for sentence, voice in [
        ("let's play the junior game", PARENT),
        ("I want to be the wizard", MIA),
        ("my name is Mia", MIA),
        ("can I be the fighter", LEO),
        ("I'm called Leo", LEO),
        ("that's all of us", PARENT),
        ("we'll have the first game please", PARENT),
    ]:
        reply = tell(raven, sentence, voice)
    return reply


def next_move(reply):
    """Fight the strongest monster whenever that is allowed."""
    can_fight = any(offer.startswith("fight") for offer in reply["offers"])
    foe = max(reply["monsters"], key=lambda monster: monster["max_hp"], default={"monster": ""})
    name = "bone dragon" if foe["monster"] == "dracolich" else foe["monster"].replace("_", " ")
    return "roll" if reply["roll"] else "fight" if can_fight else "explore", name


def test_from_set_up_to_the_ending(pulse, tmp_path):
    """The benchmarks count misheard sentences. Here the family carries on after one."""
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "junior.toml").write_text(SHORT_GAME)
    (tmp_path / "devices.json").write_text('{"format": 1, "sound_checked": true}')
    wordings, moved_by_name = {move: cycle(ways) for move, ways in WORDINGS.items()}, False
    with Raven(pulse, tmp_path, "--seed", "1", repeats=REPEATS) as raven:
        reply = set_up(raven)
        assert [hero["name"] for hero in reply["heroes"]] == ["Mia", "Leo"]
        for _ in range(30):
            (move, foe), (name, voice) = next_move(reply), CHILDREN[reply["turn"]]
            sentence = next(wordings[move]).format(name=name, foe=foe)
            reply = tell(raven, sentence, PARENT if name in sentence else voice)
            moved_by_name |= name in sentence
            if reply["outcome"]:
                break
        raven.finish()
        ending = raven.horn.since(raven.asked)
    assert (reply["outcome"], moved_by_name, raven.warnings) == ("won", True, "")
    heard = transcribe(ending)
    assert {"dragon", "village", "socks"} & set(heard.split()), heard
    assert similarity(heard, reply["say"]) > 0.5, (heard, reply["say"])
