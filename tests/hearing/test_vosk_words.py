import pytest

from assistant.hearing.recognizers.vosk_model import load_model
from assistant.hearing.recognizers.vosk_words import words_alone
from tests.support.players import model_folder


@pytest.mark.slow
def test_every_word_keeps_its_number():
    import vosk

    ours, stock = load_model(model_folder()), vosk.Model(str(model_folder()))
    for word in ["[unk]", "a", "goblin", "kobold", "sixteen", "zucchini"]:
        assert ours.vosk_model_find_word(word) == stock.vosk_model_find_word(word)


@pytest.mark.parametrize("content", [b"", b"some other graph"])
def test_a_graph_without_its_words_is_left_as_it_is(tmp_path, content):
    (graph := tmp_path / "Gr.fst").write_bytes(content)
    with words_alone(graph) as given:
        assert given == graph
