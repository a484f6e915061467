"""What users pass in."""

import os
import signal
import subprocess
import sys
import threading

import errand
import pandas as pd
import pytest

TRIP = "Zoë 🙂 went to the bakery to buy bread. She paid and left."


@pytest.mark.parametrize(
    ("data", "document"),
    [
        (TRIP, 0),
        ([TRIP], 0),
        ({"a": TRIP}, "a"),
        (pd.Series([TRIP], index=[7]), 7),
        (pd.DataFrame({"Text": [TRIP], "place": ["Oslo"]}, index=[("a", 1)]), ("a", 1)),
    ],
)
def test_each_kind_of_input_names_its_documents(data, document):
    trips = errand.learn(data, vectors=False).trips
    assert (trips.document[0], trips.place[0], trips.activity[0]) == (document, "bakery", "buy bread")


def test_paths_are_read_and_a_slip_in_one_is_an_error(tmp_path):
    (tmp_path / "a story.txt").write_text(TRIP, "utf-8")
    for data in [tmp_path, str(tmp_path), [str(tmp_path / "a story.txt")]]:
        assert list(errand.parse(data).document.unique()) == ["a story"]
    with pytest.raises(errand.ErrandError, match="absent.txt"):
        errand.learn("absent.txt")


def test_missing_texts_are_counted_and_a_repeated_index_is_kept_apart():
    body = pd.Series([TRIP, None, float("nan"), "We left. \ud800"], index=[5, 5, 6, 5], dtype=object)
    frame = body.to_frame("body").assign(n=range(4))
    with pytest.warns(errand.ErrandWarning, match="2"):
        words = errand.parse(frame, text="body")
    assert list(words.document.unique()) == [5] and list(words.n.unique()) == [0, 3]


def test_the_parser_gives_a_row_for_each_word():
    words = errand.parse(TRIP)
    assert [TRIP[start:end] for start, end in zip(words.start, words.end, strict=True)] == list(words.form)
    paid = words[words.form == "paid"].iloc[0]
    assert [paid[name] for name in ["sentence", "id", "lemma", "upos", "head"]] == [2, 2, "pay", "VERB", 0]
    assert "pobj" in set(errand.parse(TRIP, labels="spacy").deprel) - set(words.deprel)


def test_sentences_are_numbered_through_a_long_document():
    words = errand.parse("".join(f"We ate {number} pies.\n\n" for number in range(20_000)))
    assert list(words.sentence.unique()) == list(range(1, 20_001))


def test_spacy_docs_are_used_as_they_are_parsed():
    import spacy

    words, heads = "I went to the mill to grind corn".split(), [1, 1, 1, 4, 2, 6, 1, 6]
    doc = spacy.tokens.Doc(
        spacy.blank("en").vocab,
        words,
        heads=heads,
        deps="nsubj ROOT prep det pobj aux advcl dobj".split(),
        tags="PRP VBD IN DT NN TO VB NN".split(),
        pos="PRON VERB ADP DET NOUN PART VERB NOUN".split(),
        lemmas="I go to the mill to grind maize".split(),
    )
    trips = errand.learn(pd.DataFrame({"text": [doc], "age": [40]}), vectors=False).trips
    assert (trips.activity[0], trips.age[0]) == ("grind maize", 40)


@pytest.mark.parametrize("data", [[], [""], pd.DataFrame({"text": []}), ["\0\0\0"], 3, [b"bytes"], [[TRIP]]])
@pytest.mark.filterwarnings("ignore::errand.ErrandWarning")
def test_unusable_input_is_an_exception(data):
    with pytest.raises((errand.ErrandError, TypeError)):
        errand.learn(data, vectors=False)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_a_long_call_releases_the_gil_and_stops_on_ctrl_c():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    texts = [f"{TRIP} That was day {number}. " * 20 for number in range(40_000)]
    threading.Timer(1.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        errand.learn(texts, vectors=False)
    signal.signal(signal.SIGINT, previous)
    assert len(errand.parse(TRIP))


def test_the_command_starts_without_pandas():
    code = "import sys, errand; assert 'pandas' not in sys.modules and 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
