"""Players, from one evening and one game to the next."""

import json

import pytest

from assistant.cli.saved import check_saves
from assistant.progress.backup import Backup
from assistant.progress.restore import restore
from assistant.saves.home import Home
from tests.players.conftest import SAMPLE, party, stored
from tests.support.play import say, spoken_as, start_game

MIA, LEO = ("Mia", "wizard", 9), ("Leo", "fighter", 6)


def test_a_name_and_an_age_from_set_up_are_known_in_the_next_game(tmp_path):
    conversation, _ = start_game(tmp_path, "junior")
    say(conversation, "wizard", "my name is Mia and I'm nine", "fighter", "call me Leo", "I'm six")
    say(conversation, "that's everyone", "classic")
    conversation, hello = start_game(tmp_path, "horrified")
    assert "Mia" in hello.say
    reply = say(conversation, "Leo and Mia are playing", spoken=True)
    assert (party(conversation), reply.turn) == ([LEO, MIA], "fighter")


@pytest.mark.parametrize(
    ("game", "settings", "mia"),
    [
        ("junior", ["preset=classic"], "wizard"),
        ("junior", ["quest=picnic"], "wizard"),
        ("cards", [], "rogue"),
        ("horrified", [], "wizard"),
    ],
)
def test_naming_the_players_is_the_whole_set_up(play, game, settings, mia):
    conversation, _ = play(game, settings=settings)
    reply = say(conversation, "Mia and Leo are playing")
    assert (party(conversation), reply.turn) == ([("Mia", mia, 9), LEO], mia)
    assert [hero["portrait"] for hero in reply.as_json()["heroes"]] == ["pet_owl", "wraith"]


def test_a_hero_that_this_game_lacks_gives_way_to_a_free_one(play):
    conversation, _ = play("junior")
    assert "Zoë the ranger" in say(conversation, "Leo and Zoe are playing").say


def test_players_can_be_named_before_the_game_is(play):
    conversation, _ = play(None)
    assert say(conversation, "Mia and Leo are playing").game is None
    assert say(conversation, "cards").turn == "rogue"


def test_a_new_name_is_asked_about(play, home):
    conversation, _ = play("horrified")
    reply = say(conversation, "Mia, Sam and Leo are playing")
    assert ("Sam" in reply.say, party(conversation), "Sam" in stored(home)) == (True, [], False)
    say(conversation, "cleric")
    assert party(conversation) == [MIA, ("Sam", "cleric", None), LEO]
    assert stored(home)["Sam"].heroes == {"horrified": "cleric"}


def test_a_misheard_name_is_left_out_and_set_up_stays_open(play, home):
    conversation, _ = play("horrified")
    reply = say(conversation, "Mia and Sam are playing", "no")
    assert (party(conversation), reply.turn, "Sam" in stored(home)) == ([MIA], None, False)


@pytest.mark.parametrize(("answers", "name"), [(["yes"], "Leo"), (["no", "fighter"], "Leon")])
def test_a_name_like_a_known_one_is_checked(play, answers, name):
    conversation, _ = play("horrified")
    say(conversation, "Mia and Leon are playing", *answers)
    assert [each[0] for each in party(conversation)] == ["Mia", name]


@pytest.mark.parametrize("line", ["Mia and Poo are playing", f"Mia and {'X' * 31} are playing"])
def test_a_name_that_will_not_do_changes_nothing(play, home, line):
    conversation, _ = play("horrified")
    assert not conversation.answer(line).ok
    assert (home / "players.json").read_bytes() == SAMPLE.read_bytes()


def test_heroes_from_the_flag_ask_nothing_and_can_then_be_claimed(play):
    conversation, reply = play("junior", "fighter,wizard")
    assert (reply.turn, reply.answers) == ("fighter", [])
    say(conversation, "Mia and Leo are playing")
    assert party(conversation) == [LEO, MIA]
    say(conversation, "undo")
    assert party(conversation) == [(None, "fighter", None), (None, "wizard", None)]


def test_in_a_game_nobody_is_sent_away_unasked_and_a_hero_waits_for_its_player(play):
    conversation, _ = play("junior", settings=["preset=classic"])
    say(conversation, "Mia and Leo are playing", "Leo has two", "Mia and Zoe are playing", "no")
    assert [each[0] for each in party(conversation)] == ["Mia", "Leo", "Zoë"]
    say(conversation, "just Mia is playing", "yes")
    assert party(conversation) == [MIA]
    reply = say(conversation, "Leo is playing too")
    assert (party(conversation), reply.view.heroes[1]["hp"]) == ([MIA, LEO], 2)


def test_a_full_table_can_change_all_its_players(play):
    conversation, _ = play("junior", "rogue,rogue,rogue,rogue,wizard")
    for name, colour in zip("ABCD", ["red", "blue", "green", "yellow"], strict=True):
        say(conversation, f"call the {colour} rogue {name}bigail")
    say(conversation, "call the wizard Edwin", "Mia and Leo are playing", "yes")
    assert party(conversation) == [MIA, LEO]


def test_after_a_finished_game_the_names_start_the_next(play):
    conversation, _ = play("junior", "rogue")
    say(conversation, "explore", "flee", "yes", "Mia and Leo are playing", "classic")
    assert (party(conversation), conversation.state.active.finished) == ([MIA, LEO], False)


@pytest.mark.parametrize("line", ["Mia is ten", "I'm ten"])
def test_an_age_is_set_in_play_and_undone(play, home, line):
    conversation, _ = play("horrified")
    say(conversation, "Mia and Leo are playing", line)
    assert (party(conversation)[0][2], stored(home)["Mia"].age) == (10, 10)
    say(conversation, "undo")
    assert (party(conversation)[0][2], stored(home)["Mia"].age) == (9, 9)


def test_the_age_of_someone_who_is_not_playing_is_set_and_undone(play, home):
    conversation, _ = play("horrified", "bard")
    say(conversation, "Leo is seven")
    assert (stored(home)["Leo"].age, len(party(conversation))) == (7, 1)
    say(conversation, "undo")
    assert stored(home)["Leo"].age == 6


def test_a_birthday_reaches_a_saved_game_and_outlasts_undo(play, home):
    say(play("junior", settings=["preset=classic"])[0], "Leo is playing")
    say(play("horrified")[0], "Leo is playing", "Leo is eight")
    conversation, _ = play("junior", new=False)
    say(conversation, "explore")
    assert party(conversation) == [("Leo", "fighter", 8)]
    assert "explore" in say(conversation, "undo").say
    assert stored(home)["Leo"].age == 8


def test_a_name_that_is_put_right_or_undone_is_not_kept(play, home):
    conversation, _ = play("junior", "rogue")
    say(conversation, "call me Sand", "call me Sam")
    assert stored(home).keys() == {"Zoë", "Leo", "Mia", "Sam"}
    say(conversation, "call me Leo")
    assert party(conversation) == [("Leo", "rogue", 6)]
    say(conversation, "undo", "undo", "undo")
    assert stored(home).keys() == {"Zoë", "Leo", "Mia"}


def test_the_nameless_listener_is_no_player(tmp_path):
    say(start_game(tmp_path, "junior")[0], "tell me a story")
    assert not (tmp_path / "players.json").exists()


def test_forgetting_asks_first_says_what_stays_and_lasts(play, home):
    conversation, _ = play("junior", settings=["preset=classic"])
    say(conversation, "Mia and Leo are playing", "forget Mia", "no")
    assert "Mia" in stored(home)
    assert "saved games" in say(conversation, "forget Mia", "yes").say
    assert "Mia" not in (home / "players.json").read_text()
    say(conversation, "undo")
    assert stored(home)["Mia"].portrait == "pet_owl"
    say(conversation, "forget Mia", "yes", "explore", "undo")
    say(play("junior", new=False)[0], "explore")
    assert stored(home).keys() == {"Zoë", "Leo"}
    assert not conversation.answer("forget Mia").ok


def test_a_doubtful_forget_is_not_acted_on(play, home):
    conversation, _ = play("junior", "rogue")
    assert not conversation.hear(spoken_as("forget Mia", 0.4)).ok
    say(conversation, "yes")
    assert "Mia" in stored(home)


def test_a_portrait_is_picked_aloud(play, home):
    conversation, _ = play("junior", settings=["preset=classic"])
    reply = say(conversation, "Mia and Leo are playing", "change Leo's picture", "the wolf")
    assert reply.view.heroes[1]["portrait"] == stored(home)["Leo"].portrait == "wolf"
    assert say(conversation, "undo").view.heroes[1]["portrait"] == "wraith"


@pytest.mark.parametrize(
    ("content", "kept"),
    [
        (SAMPLE.read_bytes()[:90], set()),
        (b"\xff\x00", set()),
        (b"[]", set()),
        (b'{"format": 1, "players": 3}', set()),
        (SAMPLE.read_bytes().replace(b'"age": 6', b'"age": "six"'), {"Zoë", "Mia"}),
    ],
)
def test_a_damaged_file_is_named_and_kept_and_harms_no_game(tmp_path, content, kept, caplog):
    say(start_game(tmp_path, "junior", "rogue")[0], "explore")
    save = (tmp_path / "saves/junior.jsonl").read_bytes()
    (tmp_path / "players.json").write_bytes(content)
    assert "players.json is damaged" in check_saves(tmp_path)[0]
    conversation, reply = start_game(tmp_path, "junior", new=False)
    assert "list of players" in reply.say
    assert "players.json is damaged" in caplog.text
    assert "list of players" not in say(conversation, "status").say
    assert (tmp_path / "damaged/players-1.json").read_bytes() == content
    assert (stored(tmp_path).keys(), check_saves(tmp_path)) == (kept, [])
    assert (tmp_path / "saves/junior.jsonl").read_bytes() == save


def test_a_newer_ravens_file_is_left_alone(tmp_path):
    (tmp_path / "players.json").write_text(content := json.dumps({"format": 2, "people": {}}))
    conversation, reply = start_game(tmp_path, "junior", "rogue")
    assert "newer Raven" in reply.say
    say(conversation, "call me Sam")
    assert (tmp_path / "players.json").read_text() == content


def test_players_go_in_a_backup_and_an_older_backup_leaves_them(home, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    before_players = Backup.of(other)
    restore(Home(other), Backup.unzip(Backup.of(home).zipped()))
    assert stored(other) == stored(home) != {}
    restore(Home(other), before_players)
    assert stored(other) == stored(home)


def tap(conversation, reply, sentence):
    return conversation.tap(reply.options.command_for(sentence))


def test_all_of_it_by_touch(play, home):
    conversation, reply = play("horrified", screen=True)
    assert [option.label.title for option in reply.options.chat[0].rows[0]] == ["Leo", "Mia", "Zoë"]
    for sentence in ["Mia is playing too", "that's everyone", "Leo joins", "Leo is 7 years old"]:
        reply = tap(conversation, reply, sentence)
    assert party(conversation) == [MIA, ("Leo", "fighter", 7)]
    for sentence in ["Mia's picture is the duck", "forget Zoë", "yes", "we have twenty minutes"]:
        reply = tap(conversation, reply, sentence)
    assert (stored(home)["Mia"].portrait, "Zoë" in stored(home)) == ("duck", False)
    assert conversation.state.timer.minutes_left == 20


@pytest.mark.parametrize(("answer", "portrait"), [("cat", "pet_kitten"), ("no", None)])
def test_with_a_screen_a_new_player_is_offered_a_portrait(play, home, answer, portrait):
    conversation, _ = play("horrified", screen=True)
    assert say(conversation, "Mia and Sam are playing", "bard", answer).turn == "wizard"
    assert stored(home)["Sam"].portrait == portrait


@pytest.mark.parametrize(("heard", "answers"), [("Meer", []), ("Mayer", ["yes"]), ("me", ["yes"])])
def test_a_name_that_a_recogniser_has_bent_still_finds_its_player(play, heard, answers):
    conversation, _ = play("horrified")
    say(conversation, f"{heard} and Leo are playing", *answers)
    assert party(conversation) == [MIA, LEO]


def test_someone_who_says_me_still_chooses_a_hero(play):
    conversation, _ = play("horrified")
    assert say(conversation, "me and Leo are playing", "no").turn is None
    assert party(conversation) == [LEO]


def test_the_listener_is_given_new_sentences_only_when_the_names_change(play):
    conversation, _ = play("junior", "rogue")
    first = conversation.expecting().sentences
    say(conversation, "explore", "Leo is seven")
    assert conversation.expecting().sentences is first
    assert "mia and leo are playing" in first


def test_twins_keep_their_colours_when_one_changes_hero(play):
    conversation, _ = play("junior")
    say(conversation, "Leo the rogue and Mia the wizard and Zoe the wizard are playing")
    before = [hero.colour for hero in conversation.state.heroes]
    say(conversation, "Leo wants to be the wizard")
    assert [hero.colour for hero in conversation.state.heroes] == ["green", *before[1:]]
