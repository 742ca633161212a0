from dataclasses import replace

from assistant.game.moves import Command
from assistant.language.matcher.language_model import bias_for
from training.matcher.situations import situation


def bias(words, context=None, finished=True):
    return bias_for(context or situation("turn with monsters"))(words, finished)


def test_the_games_words_are_favoured_over_their_sound_alikes():
    assert bias("is the wolf hurt") > bias("is the roof hurt") + 1
    assert bias("i got two pluses") > bias("i got due places") + 1


def test_a_monster_in_play_is_favoured_over_one_in_the_box():
    assert bias("i fight the ghoul") > bias("i fight the zombie")


def test_a_childs_name_is_favoured_at_her_own_table_and_before_it_is_whole():
    usual = situation("turn with monsters")
    hero = usual.heroes[0].clone()
    hero.name = "Zuzanna"
    hers = replace(usual, heroes=(hero,))
    assert bias("heal zuzanna", hers) > bias("heal zuzanna") + 2
    assert bias("heal zuz", hers, finished=False) > bias("heal zuz", finished=False) + 2


def test_the_words_of_a_choice_on_offer_are_favoured():
    offered = replace(situation("turn"), choices={Command("choose"): ["tickle the portcullis"]})
    assert bias("the portcullis", offered) > bias("the portcullis", situation("turn")) + 2


def test_so_are_the_scenes_words_and_most_of_all_in_their_own_order():
    usual = situation("turn")
    scene = replace(usual, scene="A gondolier guards the velvet curtain.", cast=("Mister Noggin",))
    for words in ("the gondolier", "ask mister noggin"):
        assert bias(words, scene) > bias(words, usual) + 2
    assert bias("velvet curtain", scene) > bias("curtain velvet", scene) + 1


def test_a_name_that_is_being_dictated_is_left_alone():
    assert bias_for(situation("which name")) is None
