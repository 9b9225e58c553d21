"""A course's choice of model."""

import json

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

import highdims as hd
from highdims.base.work import finish
from highdims.publish.course import Course, read_course
from highdims.publish.course_encoder import encoder_data, offered
from highdims.publish.site import build_site
from highdims.text.encoder import Encoder
from highdims.text.model import STANDARD, model_from_json
from highdims.text.native import Native

TABLE = np.random.default_rng(0).normal(size=(9, 6)).astype(np.float32)
WORDS = {"cat": 3, "dog": 4, "king": 5, "bank": 6, "river": 7, "a": 8}


@pytest.fixture
def tiny(tmp_path):
    """A folder with a model that only looks each token up."""
    folder = tmp_path / "tiny"
    (folder / "1_Pooling").mkdir(parents=True)
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, ["texts", "tokens", 6])],
        [numpy_helper.from_array(TABLE, "table")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 14)])
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    tokenizer = {
        "version": "1.0",
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["<", 1], "sep": [">", 2]},
        "model": {"type": "WordLevel", "unk_token": "?", "vocab": {"?": 0, "<": 1, ">": 2} | WORDS},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 16}')
    return folder


def course(folder, text):
    (folder / "course.toml").write_text(text)
    return read_course(folder / "course.toml")


def pooled(token):
    mean = TABLE[[1, token, 2]].mean(axis=0)
    return mean / np.linalg.norm(mean)


def test_another_model_is_measured_and_kept_apart_from_the_shipped_words(tiny, tmp_path):
    read = course(tmp_path, 'encoder = "tiny"')
    model = read.encoder.model
    assert model[2:] == (6, 16, (1, 1), 0, ("LATIN",), "mean", True)
    assert "their mean is taken" in read.notes[0]
    assert "cannot set texts of their own" in read.notes[1]
    encoder = Encoder(model, Native(lambda: read.encoder[1:3]))
    np.testing.assert_allclose(finish(encoder.embed(["cat"])).vectors[0], pooled(3), atol=1e-6)
    vocabulary = read.words.vocabulary(0, model)
    assert vocabulary.encoder
    assert not (vocabulary.word_encoder or encoder.standard or encoder.reaches(hd.words(384)))
    data = encoder_data(read.encoder, vocabulary, True)
    assert model_from_json(data["encoder/other.json"]) == model

    (tiny / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    first = course(tmp_path, 'encoder = "tiny"').encoder.model
    assert first.pooling == "first"
    assert first.id != model.id


@pytest.mark.parametrize(("length", "is_its_own"), [(1, True), (3, False), (-1, False)])
def test_own_vectors_take_texts_only_if_the_model_gives_just_those(
    tiny, tmp_path, length, is_its_own
):
    vectors = {word: (length * pooled(token)).tolist() for word, token in WORDS.items()}
    (tmp_path / "own.json").write_text(json.dumps(vectors))
    text = f'encoder = "tiny"\nvectors = "own.json"\n[groups]\nall = {json.dumps([*WORDS])}'
    read = course(tmp_path, text)
    assert bool(read.words.vocabulary(None, read.encoder.model).word_encoder) == is_its_own


@pytest.mark.parametrize(
    ("text", "damage", "cause"),
    [
        ('encoder = "nowhere"', {}, "nowhere is not a folder"),
        ('encoder = ""', {}, 'write "none"'),
        ('pooling = "mean"', {}, "names none"),
        ('encoder = "tiny"\npooling = "max"', {}, "not “max”"),
        ('encoder = "."', {}, "has no ONNX network"),
        ('encoder = "tiny"', {"model.onnx": "version https://git-lfs"}, "does not run"),
        ('encoder = "tiny"', {"modules.json": '[{"type": "models.Dense"}]'}, "lacks: Dense"),
        ('encoder = "tiny"', {"1_Pooling/config.json": '{"pooling_mode": "max"}'}, "neither"),
        ('encoder = "tiny"', {"config.json": "{"}, "config.json is not valid JSON"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_with_the_cause(tiny, tmp_path, text, damage, cause):
    for name, content in damage.items():
        (tiny / name).write_text(content)
    with pytest.raises(hd.InputError, match=cause):
        course(tmp_path, text)


def test_a_site_has_the_model_unless_told_and_a_package_only_if_told(tmp_path):
    named, none = (course(tmp_path, f'encoder = "{name}"') for name in ("standard", "None"))
    for chosen, on_site, in_package in [(Course(), 1, 0), (named, 1, 1), (none, 0, 0)]:
        found = [offered(chosen.encoder, scorm) for scorm in (False, True)]
        assert [each and each.model for each in found] == [
            STANDARD if has else None for has in (on_site, in_package)
        ]
    site = build_site(["explore"], none)
    assert not any("/encoder" in path for path in site)
    assert b"the sentence model (Apache-2.0)" not in site["THIRD-PARTY-NOTICES.txt"]
