import weakref

from assistant.language.grammar import Grammar
from assistant.language.phrasebook import shared_book


def book_of(template, heroes):
    return shared_book(Grammar(format=1, commands={"join": [template]}), {"hero": heroes})


def test_a_book_is_shared_only_if_its_grammar_and_slots_are_equal():
    book = book_of("{hero} joins", ["bard"])
    assert book_of("{hero} joins", ["bard"]) is book
    assert book_of("{hero} joins", ["rogue"]).understand("rogue joins")
    assert book_of("{hero} comes", ["bard"]).understand("bard comes")


def test_sharing_keeps_no_book_in_memory():
    book = weakref.ref(book_of("{hero} joins", ["bard"]))
    assert book() is None
