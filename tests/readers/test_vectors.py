import gzip
import json
import pickle
import struct
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from readers import samples
from readers.samples import LABELLED, UNLABELLED, VECTORS, WORDS, npy, npz, write, zipped

from highdims.base.errors import InputError
from highdims.base.work import finish
from highdims.readers import limits, matrix, source
from highdims.readers.vectors import open_vectors, read_vectors

V3 = "1\t0\t0\n0\t2\t0\n0\t0\t3\n"


def open_files(*arguments):
    return finish(open_vectors(*arguments))


@pytest.mark.parametrize("name", LABELLED | UNLABELLED)
@pytest.mark.parametrize("case", ["named", "unnamed", "in small chunks"])
def test_every_format_gives_the_same_vectors(read, monkeypatch, name, case):
    if case == "in small chunks":
        monkeypatch.setattr(source, "CHUNK_BYTES", 34)
    space = read((LABELLED | UNLABELLED)[name], name="data" if case == "unnamed" else name)
    np.testing.assert_array_equal(space.vectors, VECTORS)
    assert space.labels == (WORDS if name in LABELLED else ["0", "1", "2"])


@pytest.mark.parametrize("name", LABELLED | UNLABELLED)
def test_what_was_taken_can_be_chosen_again(tmp_path, name):
    paths = [write(tmp_path, name, (LABELLED | UNLABELLED)[name])]
    first = open_files(paths)
    again = open_files(paths, first.taken)
    np.testing.assert_array_equal(again.space.vectors, VECTORS)
    assert (again.taken, again.space.labels) == (first.taken, first.space.labels)


@given(
    arrays(
        float,
        array_shapes(min_dims=2, max_dims=2, min_side=2),
        elements=st.floats(allow_nan=False, allow_infinity=False),
    ),
    st.sampled_from(" ,;\t"),
)
def test_small_text_keeps_every_digit(vectors, separator):
    rows = (separator.join([f"w{i}", *map(repr, row)]) for i, row in enumerate(vectors.tolist()))
    np.testing.assert_array_equal(samples.contents_of("\n".join(rows)).vectors, vectors)


@pytest.mark.parametrize("odd", ["007", "null", "NaN", "#", '"', "森", "غابة", "\xa0", "\x85", ","])
@pytest.mark.parametrize("separator", " \t")
@pytest.mark.parametrize("place", [0, 1])
def test_labels_stay_as_typed(read, odd, separator, place):
    text = samples.lines(separator).replace(WORDS[place], odd)
    assert read(text).labels[place] == odd
    assert read(V3, "\n".join(WORDS).replace(WORDS[place], odd)).labels[place] == odd


@pytest.mark.parametrize("place", [0, 1])
def test_a_glove_word_may_hold_spaces(read, place):
    space = read(samples.lines(" ").replace(WORDS[place], ". . ."))
    assert space.labels[place] == ". . ."
    np.testing.assert_array_equal(space.vectors, VECTORS)


def test_codes_with_leading_zeros_are_labels(read):
    assert read("007,1.5,2.5\n012,3.5,1.25\n").labels == ["007", "012"]


def test_control_characters_count_as_white_space(read):
    assert read("x y\n\x1c\n0\x1c 0.5\n2 1.5\n").vectors.tolist() == [[0, 0.5], [2, 1.5]]


def test_quoted_labels_hold_separators_quotes_and_line_breaks(read):
    space = read('text,x,y\n"a, b",1,2\n"say ""hi""\n\nagain",3,4\n5" disk,5,6\n')
    assert space.labels == ["a, b", 'say "hi"\n\nagain', '5" disk']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_each_encoding_even_late_in_a_file(read, monkeypatch, encoding):
    monkeypatch.setattr(source, "CHUNK_BYTES", 64)
    text = "word,x,y\n" + "plain,1,2\n" * 20 + "café €,3,4\n"
    assert read(text.encode(encoding)).labels[-1] == "café €"


@pytest.mark.parametrize("word", ["森林", "森", "café", "лес", "é😀"])
def test_a_word_cut_inside_a_character_is_marked_and_spoils_no_other(read, word):
    space = read("3 2\n河流 1 2\n".encode() + word.encode()[:-1] + " 3 4\n山脉 5 6\n".encode())
    assert (space.labels, space.vectors.sum()) == (["河流", word[:-1] + "\ufffd", "山脉"], 21)
    assert "The first is on line 3" in space.notes[-1]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "森林 河流 山脉"),
        ("cp1251", "лес река гора"),
        ("shift_jis", "東京 大阪 京都"),
        ("cp1250", "Łódź Kraków Gdańsk"),
        ("cp1252", "Müller Größe niño"),
        ("utf-16", "森 лес غابة"),
    ],
)
def test_labels_in_an_older_encoding_are_read_alone_and_among_numbers(read, encoding, words):
    assert read(V3, words.replace(" ", "\n").encode(encoding)).labels == words.split()
    rows = "".join(f"{word}{',0.125' * 50}\n" for word in words.split())
    assert read(rows.encode(encoding)).labels == words.split()


def test_an_encoding_can_be_given(read):
    assert read("é,0.5,1.5\n".encode("mac_roman"), encoding="mac_roman").labels == ["é"]
    with pytest.raises(InputError, match="rot13, is unknown"):
        read(V3, encoding="rot13")


TREES = "id,year,name,score,d0,d1\n7,1999,elm,0.5,1.5,2\n9,2004,oak,0.7,3,4.5\n"


def test_ids_years_and_scores_are_metadata(read):
    plain = TREES.replace("d0,d1", "height,girth")
    with pytest.raises(InputError, match=r"“score” could be.*dimensions=\['height', 'girth'\]"):
        read(plain)
    for space in (read(TREES), read(plain, metadata=["id", "year", "score"])):
        assert space.vectors.tolist() == [[1.5, 2], [3, 4.5]]
        assert space.metadata == {
            "id": ["7", "9"],
            "year": ["1999", "2004"],
            "score": ["0.5", "0.7"],
        }
    assert "“height”, “girth”" in space.notes[0]


def test_unnamed_ids_and_years_are_known_by_their_values(read):
    space = read("1 1999 0.5 0.25\n2 2004 0.75 1.5\n3 2001 0.1 0.2\n")
    assert space.vectors.shape == (3, 2)
    assert space.metadata["column 2"] == ["1999", "2004", "2001"]


def test_a_column_that_happens_to_be_whole_stays_a_dimension(read):
    space = read("query 10 1 0\nparallel 1 0.1 0\nnearby 10 3 0\ndiagonal 1 1 0\n")
    assert space.vectors[:, 0].tolist() == [10, 1, 10, 1]
    assert space.vectors.shape == (4, 3)


def test_the_user_can_change_what_is_taken(read):
    space = read(TREES, label_column="id", dimensions=["score", "d1"], metadata=["name"])
    assert space.vectors.tolist() == [[0.5, 2], [0.7, 4.5]]
    assert (space.labels, space.metadata) == (["7", "9"], {"name": ["elm", "oak"]})
    assert read(TREES, label_column="").labels == ["0", "1"]
    assert len(read("0,1\n0.5,0.25\n", header=False)) == 2
    with pytest.raises(InputError, match=r"“d7” is not available. Choose from “id”"):
        read(TREES, dimensions=["d7"])


def test_the_largest_array_is_taken_unless_another_is_named(read):
    content = npz(small=np.eye(2), large=VECTORS)
    assert len(read(content)) == 3
    assert read(content, array="small").vectors.dtype == np.float64
    bundle = zipped({f"{d}d.txt": "elm" + " 0.5" * d for d in (2, 3, 4)})
    assert read(bundle, array="3d.txt").vectors.shape == (1, 3)


class Bomb:
    def __reduce__(self):
        return pytest.fail, ("a pickle was opened",)


def test_pickled_labels_are_left_unopened_with_a_note(read):
    space = read(npz(vectors=VECTORS, words=np.array([Bomb()] * 3)))
    assert space.labels == ["0", "1", "2"]
    assert "“words” is pickled" in space.notes[-1]


@pytest.mark.parametrize(
    "labels",
    [
        "elm\noak\nyew",
        "elm\r\noak\r\nyew\r\n\r\n",
        "tree\nelm\noak\nyew\n",
        "kind\tword\na\telm\nb\toak\nc\tyew\n",
        "My trees\n\nid\tname\n1\telm\n2\toak\n3\tyew\n",
        "id;name\n1;elm\n2;oak\n3;yew\n",
        "elm\t5\noak\t6\nyew\t7\n",
        json.dumps(WORDS),
        json.dumps({"yew": 2, "elm": 0, "oak": 1}),
        json.dumps([{"word": word} for word in WORDS]),
        npy(np.array(WORDS)),
    ],
)
def test_labels_come_from_a_second_file_in_either_order(tmp_path, labels):
    for paths in permutations([write(tmp_path, "a", V3), write(tmp_path, "b", labels)]):
        space = open_files(paths).space
        assert (space.labels, space.vectors.trace()) == (WORDS, 6)


def test_a_heading_above_one_column_is_noted(read):
    assert "“tree” is a heading" in read(V3, "tree\nelm\noak\nyew").notes[-1]


def test_commas_in_a_plain_list_belong_to_the_labels(read):
    assert read(V3, "Paris, FR\nRome, IT\nOslo, NO\n").labels[0] == "Paris, FR"


def test_metadata_with_the_same_words_is_matched_by_word(read):
    space = read(samples.CSV, "word\tleaf\nyew\tneedle\nelm\toval\noak\tlobed\n")
    assert (space.labels, space.metadata) == (WORDS, {"leaf": ["oval", "lobed", "needle"]})


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("elm\noak\n", "2 labels, but there are 3 vectors"),
        ("word\tkind\nelm\ta\noak\tb\n", "a header and 2 rows, but there are 3 vectors"),
        ("tree\nelm\n\nyew\n", "line 3: either this empty line"),
    ],
)
def test_labels_that_do_not_fit_are_refused(read, labels, message):
    with pytest.raises(InputError, match=message):
        read(V3, labels)


JSON_CONFIG = {"tensorShape": [3, 3], "tensorPath": "trees.bytes", "metadataPath": "names.tsv"}


@pytest.mark.parametrize("config", [samples.CONFIG, json.dumps({"embeddings": [JSON_CONFIG]})])
def test_a_projector_config_gives_raw_floats_their_shape(tmp_path, config):
    files = {"config": config, "trees.bytes": VECTORS.tobytes(), "names.tsv": "\n".join(WORDS)}
    for paths in permutations(write(tmp_path, *file) for file in files.items()):
        space = open_files(paths).space
        np.testing.assert_array_equal(space.vectors, VECTORS)
        assert space.labels == WORDS
    with pytest.raises(InputError, match="together with its Projector config"):
        read_vectors(tmp_path / "trees.bytes")


def test_a_config_finds_files_only_inside_its_folder(tmp_path):
    (folder := tmp_path / "logs" / "00000").mkdir(parents=True)
    write(folder, "trees.bytes", VECTORS.tobytes())
    for place in (folder, tmp_path):
        write(place, "names.tsv", "\n".join(WORDS))
    assert read_vectors(write(folder.parent, "config", samples.CONFIG)).labels == WORDS
    with pytest.raises(InputError, match=r"names\.tsv"):
        read_vectors(write(folder.parent, "config", samples.CONFIG.replace("00000/n", "../n")))


HUGE_NPY = npy(VECTORS).replace(b"(3, 3), }          ", b"(999999, 999999), }")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ('w,x,y,note\na,1,2,b\n5" c,3,4,"d\ne"\ng,7,8,h\n', "line 4"),
        ("a,[1,2,3]\nb,[4,5,6]\n", "Put quotes around each list"),
        (gzip.compress(b"\n" * 5_000_000), "nearly all empty lines"),
        ('{"a": [null, 2], "b": [3, 4]}', "record 1 .* missing number"),
        ("a 1 2\nb 3 4\n\nc 5\n", "data, line 4: this row has 1 number, but the others have 2"),
        ("a 1 2\nb 3 4 5\nc 5 6\n", "line 2: this row has 3 numbers"),
        ("a 1 2\nb nan 4\n", "line 2: a number is missing"),
        ("a 1 2\nb 1e999 4\n", "line 2: “1e999” is infinite"),
        ("3 2\na 1 2\nb 3 4\n", "declares 3 words, but 2 follow"),
        ("w,x,y\na,1,2\nb,,4\nc,5,6\n", "line 3: in column “x” of row “b”, a number is missing"),
        ("w,x,y\na,1,2\nb,oops,4\n", "line 3: .*“oops” is not a number"),
        ("w,x,y\na,1,2\nb,3\nc,5,6\n", "line 3: this row has 2 cells"),
        ("a,1\nb,1,2,3\nc,4,5,6\n", "line 1: this row has 2 cells"),
        ('w,x,y\na,1,2\n"b,3,4\nc,5,6\n', "line 3: a quote opens"),
        ("text,embedding\na,[0.1 0.2 ... 0.9]\n", r"line 2: .*numbers are lost.*tolist"),
        ('{"v": [1, 2]}\n{"v": [1, null]}\n', "line 2: record 2 has a missing number"),
        ('{"a": [1, 2], "b": [NaN, 1]}', r"record 2 \(“b”\) has NaN"),
        ('{"a": [1, 2], "a": [3, 4]}', "“a” appears twice"),
        ('[\n{"v": [1, 2]},\n{"v" [', "line 3: this is not valid JSON"),
        (npy(np.array([[1, 2], [np.inf, 4]])), "row 2, column 1 is inf"),
        (npy(np.zeros(5)), r"shape \(5,\)"),
        (npy(np.array([[Bomb()]])), "never opened"),
        (pickle.dumps(Bomb()), "never opened"),
        (struct.pack("<ii", 793712314, 12), r"fastText model.*\.vec"),
        (samples.word2vec()[:-5], "cut short at word 3 of 3"),
        (gzip.compress(samples.CSV.encode())[:-9], "damaged or cut short"),
        (zipped({"[Content_Types].xml": ""}), "Save the sheet as CSV"),
        (HUGE_NPY, "past the limit"),
        (npy(VECTORS)[:-1], "shorter than that"),
        ("999999999 300\na 1 2\n", "past the limit"),
        (b"99999 300\na \0\0\0\0", "does not hold"),
        (samples.safetensors(w=("F32", [9999, 9999], b"1234")), "does not match"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_bad_file_gets_an_error_with_the_place_and_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_an_archive_that_claims_too_much_is_refused(read):
    content = bytearray(zipped({"a.csv": samples.CSV}))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, 2_000_000_000)
    with pytest.raises(InputError, match="claims more"):
        read(bytes(content))


def test_text_far_past_the_limit_is_refused_after_its_first_chunk(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 1000)
    monkeypatch.setattr(source, "CHUNK_BYTES", 4096)
    seen = []
    work = open_vectors([write(tmp_path, "data", "word 0.5 0.25\n" * 50_000)])
    with pytest.raises(InputError, match="past the limit of 1,000"):
        finish(work, lambda progress: seen.append(progress.fraction))
    assert max(seen) < 0.01


@pytest.mark.parametrize(("last", "dtype"), [(0.5, "f4"), (1e60, "f8"), (1e-60, "f8")])
def test_large_text_is_float32_unless_a_value_would_be_lost(read, monkeypatch, last, dtype):
    monkeypatch.setattr(matrix, "PRECISE_NUMBERS", 100)
    monkeypatch.setattr(source, "CHUNK_BYTES", 256)
    vectors = read("word 0.5 0.25\n" * 200 + f"last 1 {last}\n").vectors
    assert vectors.dtype == dtype
    assert vectors.tolist() == [[0.5, 0.25]] * 200 + [[1, last]]


def test_a_flipped_bit_in_an_archives_numbers_is_noticed(tmp_path):
    np.savez(path := tmp_path / "vectors.npz", np.ones((3000, 50), "f4"))
    content = bytearray(path.read_bytes())
    content[500_000] ^= 1
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        read_vectors(path)
