import sys

import numpy as np
import pandas as pd
import pytest

import highdims as hd
from highdims.base.work import Progress, Waiting, finish
from highdims.readers.words import SHIPPED
from highdims.text import files
from highdims.text.encoder import Encoder, Unfetched
from highdims.text.model import STANDARD
from highdims.text.native import Native
from support.texts import REFERENCE, TEXTS, cosines

RUNTIME = SHIPPED.encoder._runtime


def fresh(texts, dimensions=0):
    """With nothing remembered."""
    return finish(Encoder(STANDARD, RUNTIME).embed(texts, dimensions))


def test_vectors_are_those_of_the_reference_implementation_also_past_its_limit():
    space = hd.encode(TEXTS)
    assert cosines(space, REFERENCE).min() > 0.97
    assert space.vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(space.vectors, axis=1), 1, atol=1e-6)
    assert list(space.labels) == TEXTS
    assert space.metadata["cut"] == ("no",) * (len(TEXTS) - 1) + ("yes",)
    assert "Cut after 254 tokens" in space.notes[0]
    assert "Read only in part" in space.notes[1]
    assert "“great 😀" in space.notes[1]


@pytest.mark.parametrize("dimensions", [384, 100])
def test_a_shipped_word_lands_on_its_shipped_vector(dimensions):
    words = hd.words(dimensions)
    found = fresh(words.labels[::100], dimensions)
    assert cosines(found.vectors, words.vectors[::100]).min() > 0.96
    assert SHIPPED.encoder.reaches(words)
    assert not SHIPPED.encoder.reaches(hd.Space(words.vectors, words.labels))


def test_no_company_moves_a_vector():
    """As published, the network gives some of these a cosine under 0.97 with themselves."""
    texts = [*hd.words().labels[:40], "0", "[MASK]", "9 9 9", "a a a", "new york", "tort"]
    alone = [fresh([text]).vectors[0] for text in texts]
    assert cosines(fresh(texts).vectors, alone).min() > 0.9999


def test_the_limit_is_exact():
    found = fresh(["a " * 254, "a " * 255, "a " * 254 + "zebra " * 2000, "a" + " " * 10**6 + "b"])
    assert found.cut.tolist() == [False, True, True, False]
    assert cosines(found.vectors[:3], found.vectors[0]).min() > 0.9999


@pytest.mark.parametrize(
    "text",
    ["你好世界", "Привет, мир", "مرحبا", "😀😀", "😀!", "...", "", " \n", "x" * 101, "\ud83d"],
)
def test_an_unreadable_text_has_no_vector(text):
    found = fresh(["cat", text])
    assert found.unreadable.tolist() == [False, True]
    assert not found.vectors[1].any()
    with pytest.raises(hd.InputError, match=r"cannot read .* number 1,"):
        hd.encode(["cat", text])
    dropped = hd.encode([text, "cat"], unreadable="drop")
    assert (dropped.labels, dropped.metadata["row"]) == (("cat",), ("1",))
    assert "cannot read" in dropped.notes[0]


def test_any_sequence_of_texts_will_do():
    for given in ("new york", ("new york",), np.array(["new york"]), pd.Series(["new york"], [7])):
        space = hd.encode(given)
        assert (space.labels, space.vectors.shape) == (("new york",), (1, 384))
    nearest = hd.nearest(hd.words(384), hd.encode("a young kitten"), 1)
    assert hd.words().labels[nearest.indices[0]] == "kitten"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "empty"),
        (["a", None], "number 1 is None"),
        (pd.Series(["a", np.nan]), "number 1 is nan"),
        (pd.DataFrame({"text": ["a"]}), "not DataFrame"),
        ({"a", "b"}, "not set"),
        (3, "not int"),
    ],
)
def test_anything_else_is_refused_with_its_cause(given, cause):
    with pytest.raises(hd.InputError, match=cause):
        hd.encode(given)


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(hd.InputError, match=r"highdims\[text\]"):
        finish(Encoder(STANDARD, Native(lambda: (b"", b""))).embed(["cat"]))


def test_a_download_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    (tmp_path / "other").write_bytes(b"something else")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: tmp_path / "other")
    with pytest.raises(hd.InputError, match="pinned checksum"):
        files._from_hub()


class Slow:
    """A runtime that makes its caller wait, and notes what it is given."""

    def __init__(self):
        self.shapes, self.closed = [], 0

    def tokenize(self, texts):
        yield
        return (yield from RUNTIME.tokenize(texts))

    def run(self, batches):
        try:
            for batch in batches:
                yield None
                self.shapes.append(batch.shape)
                yield from RUNTIME.run([batch])
        finally:
            self.closed += 1


def test_work_is_batched_without_padding_done_once_and_can_be_dropped():
    runtime, steps = Slow(), []
    encoder = Encoder(STANDARD, runtime)
    texts = ["a b c", "dog", "cat", "c b a", " dog ", "你好"]
    found = finish(encoder.embed(texts), steps.append)
    assert runtime.shapes == [(2, 3), (2, 5)]
    assert {type(step) for step in steps} == {Progress, Waiting}
    assert [step.fraction for step in steps] == sorted(step.fraction for step in steps)
    assert (finish(encoder.embed(texts[::-1])).vectors == found.vectors[::-1]).all()
    assert len(runtime.shapes) == 2

    dropped = encoder.embed(["one more"])
    next(dropped), next(dropped), dropped.close()
    assert runtime.closed == 2


def test_without_the_model_only_the_script_is_judged():
    encoder = Encoder(STANDARD, Unfetched())
    assert finish(encoder.embed(["cat", "你好"])) is None
    assert finish(encoder.in_context("cat", "a cat")) is None
    assert finish(encoder.embed(["你好"])).unreadable.all()
    assert finish(encoder.embed([])).vectors.shape == (0, 384)


def test_a_word_moves_with_its_sentence():
    texts = [
        "We sat on the river bank.",
        "The bank of the stream is muddy.",
        "The bank lent money.",
    ]
    river, stream, money = (finish(SHIPPED.encoder.in_context("Bank", text)) for text in texts)
    assert river @ stream > river @ money
    with pytest.raises(hd.InputError, match="does not find the word “bank”"):
        finish(SHIPPED.encoder.in_context("bank", "A banker."))
