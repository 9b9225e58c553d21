"""A teacher's words as they travel in a link, and the `Vocabulary` that they make.

docs/embedding.md gives the format. Links are kept for years: a change needs a new `VERSION`, and
this one must still be read.
"""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers, Space
from highdims.figures.kit.view import Refusal
from highdims.numerics.products import dots
from highdims.readers.word_groups import Groups, check_groups, words_of
from highdims.readers.wording import listed
from highdims.readers.words import Vocabulary, npy, tidy
from highdims.text.encoder import reduced
from highdims.text.model import STANDARD

WORDS_KEY = "vocabulary"
VERSION = "1"
MOST_CHARACTERS = 64_000
MOST_DIMENSIONS = 4_096
LONGEST_WORD = 100

_MOST_HEAD_BYTES = 200_000
_ASK_AGAIN = "Ask for the link again."
TURNED = (
    "To fit in a link these vectors were turned as a whole: their lengths, angles and distances "
    "are the file’s, but their single numbers are not."
)


class Rounded(NamedTuple):
    """Vectors as whole multiples of `step`.

    As they were given, `counts` has a row to add to all the others, and then one for each vector.
    If `turned`, row i has a vector's coordinates on i + 1 perpendicular axes, and zeros after them.
    """

    counts: Integers
    step: float
    dimensions: int
    turned: bool = False

    @property
    def coordinates(self) -> Floats:
        """On axes of their own, if `turned`."""
        numbers = self.counts * self.step
        return numbers if self.turned else numbers[1:] + numbers[0]

    def vectors(self) -> Floats:
        if not self.turned:
            return self.coordinates
        return dots(self.coordinates, _axes(self.dimensions, self.counts.shape[1]))


class Contents(NamedTuple):
    """Either all the vectors are the link's own, or they all lie in the space of a site's words."""

    groups: Groups
    carried: Sequence[str] = ()  # the words whose vectors are in `rounded`
    rounded: Rounded | None = None
    site: int | None = None  # in a site's space: `fingerprint` of the other words


class Linked(Vocabulary):
    """The words of `link`: with those of `site`, or alone if they come from another space."""

    def __init__(self, link: str, site: Vocabulary) -> None:
        self.link, self.contents, self._site = link, read_link(link), site
        self._alone = self.contents.site is None
        super().__init__(self._read, site.encoder, "" if self._alone else site.model)
        if not self._alone:
            self._check_site()

    def space(self, dimensions: int | str = 0) -> Space:
        if self.contents.rounded:
            return super().space(dimensions)
        # Each edit on the teaching page makes a vocabulary, which the figures' caches keep.
        return replace(self._site.space(dimensions), metadata={"group": self.group_column})

    def _check_site(self) -> None:
        groups, carried, _, expected = self.contents
        named = [word for word in words_of(groups) if word not in carried]
        if missing := [word for word in named if word not in self._site.rows]:
            raise _refusal(f"This link was made on another site. This one lacks {listed(missing)}.")
        if expected != fingerprint(self._site, named) or (carried and self.model != STANDARD.id):
            raise _refusal("This link was made on a site with other vectors than this one’s.")

    def _read(self, name: str) -> bytes:
        groups, carried, rounded, _ = self.contents
        if name == "groups.json":
            return json.dumps(groups).encode()
        if rounded is None:
            return self._site.read(name)
        if name == "spaces.json":
            return json.dumps(self._notes(rounded)).encode()
        # Should the site have gained a word that the link carries, the link's vector holds.
        labels = () if self._alone else self._site.labels
        own = set(carried)
        kept = [row for row, word in enumerate(labels) if word not in own]
        if name == "vocabulary.txt":
            return "\n".join([*(labels[row] for row in kept), *carried]).encode()
        if self._alone:
            return {f"vectors-{rounded.dimensions}.npy": npy(rounded.vectors().astype("f4"))}[name]
        for size in self._site.notes:
            if name == f"vectors-{size}.npy":
                added = as_shipped(rounded.vectors(), size)
                return npy(np.vstack([self._site.stored(size)[kept], added]))
        return self._site.read(name)

    def _notes(self, rounded: Rounded) -> Mapping[int, Sequence[str]]:
        if self._alone:
            said = ["The vectors are a teacher’s own, and came rounded in the link."]
            return {rounded.dimensions: said + [TURNED] * rounded.turned}
        said = ["Some words’ vectors came rounded in the link."]
        return {size: [*notes, *said] for size, notes in self._site.notes.items()}


@lru_cache(maxsize=4)
def linked(link: str, site: Vocabulary) -> Linked:
    """The same value each time, so that the figures' caches hold."""
    return Linked(link, site)


def vocabulary_in(texts: Mapping[str, str], site: Vocabulary) -> Vocabulary:
    return linked(texts[WORDS_KEY], site) if WORDS_KEY in texts else site


def is_turned(vocabulary: Vocabulary) -> bool:
    return TURNED in vocabulary.notes[vocabulary.usual_dimensions]


def fingerprint(site: Vocabulary, words: Sequence[str]) -> int:
    rows = np.array([site.rows[word] for word in words], np.intp)
    return zlib.crc32(site.stored(site.usual_dimensions)[rows].tobytes())


def as_shipped(vectors: Floats, size: int) -> Integers:
    """The encoder's vectors in one of the shipped spaces, in eight bits as those are."""
    if size != vectors.shape[1]:
        vectors = np.array([reduced(row / np.sqrt(row @ row)) for row in vectors])
    stretched = 127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)
    stored: Integers = np.rint(stretched).astype(np.int8)
    return stored


def write_link(contents: Contents) -> str:
    groups, carried, rounded, site = contents
    head: dict[str, Any] = {"groups": groups, "site": site}
    numbers = b""
    if rounded:
        counts = rounded.counts[_written(rounded.counts.shape, rounded.turned)].astype(np.int64)
        # 0, -1, 1, -2, …, with the low bytes of all before their high ones, which compress well.
        planes = (2 * counts ^ counts >> 63).astype("<u4").view(np.uint8).reshape(-1, 4).T
        width = max(np.flatnonzero(planes.any(axis=1)), default=0) + 1
        numbers = b"".join(_deflated(plane.tobytes(), repeats=False) for plane in planes[:width])
        flags = "".join("01"[word in carried] for word in words_of(groups))
        head |= {"carried": flags, "step": rounded.step, "dimensions": rounded.dimensions}
        head |= {"turned": rounded.turned}
    text = json.dumps(head, ensure_ascii=False, separators=(",", ":"))
    encoded = b2a_base64(_deflated(text.encode()) + numbers, newline=False).decode()
    return _sealed(f"{VERSION}.{encoded.rstrip('=').replace('+', '-').replace('/', '_')}")


def read_link(link: str) -> Contents:
    if len(link) > MOST_CHARACTERS:
        raise _refusal(
            f"The words in this link take {len(link):,} characters, "
            f"and {MOST_CHARACTERS:,} is the most."
        )
    body = link.rpartition(".")[0]
    if link != _sealed(body):
        raise _refusal("The words in this link were cut off or damaged on the way.")
    version, _, encoded = body.partition(".")
    if version != VERSION:
        raise _refusal("The words in this link were saved by a later version of this site.")
    try:
        return _contents(a2b_base64(encoded.replace("-", "+").replace("_", "/") + "=="))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise _refusal("The words in this link cannot be read.") from None


def _contents(rest: bytes) -> Contents:
    text, rest = _inflated(rest, _MOST_HEAD_BYTES)
    head = json.loads(text)
    groups, site = head["groups"], head["site"]
    _require(all(type(members) is list for members in groups.values()))
    check_groups(groups)
    words = words_of(groups)
    _require(len(set(words)) == len(words) and (site is None or type(site) is int))
    for name in [*groups, *words]:
        _require(name.encode() and len(name) <= LONGEST_WORD and name == tidy(name))
    if "carried" not in head:
        _require(site is not None and not rest)
        return Contents(groups, site=site)
    carried = [word for word, flag in zip(words, head["carried"], strict=True) if flag == "1"]
    step, size, turned = head["step"], head["dimensions"], head["turned"]
    _require(type(step) is float and 0 < step < 1e38 and type(turned) is bool)
    _require(type(size) is int and 2 <= size <= MOST_DIMENSIONS and carried)
    _require(carried == words if site is None else size == STANDARD.dimensions)
    shape = (len(carried), min(len(carried), size)) if turned else (len(carried) + 1, size)
    rounded = Rounded(_counts(rest, _written(shape, turned)), step, size, turned)
    lengths = np.sqrt(np.square(rounded.coordinates).sum(axis=1))
    _require(((lengths > 1e-38) & (lengths < 3e38)).all())
    return Contents(groups, carried, rounded, site)


def _counts(rest: bytes, written: NDArray[np.bool_]) -> Integers:
    count = int(written.sum())
    folded = np.zeros(count, np.int64)
    for shift in range(0, 32, 8):
        plane, rest = _inflated(rest, count)
        _require(len(plane) == count)
        folded |= np.frombuffer(plane, np.uint8).astype(np.int64) << shift
        if not rest:
            break
    _require(not rest)
    counts = np.zeros(written.shape, np.int64)
    counts[written] = folded >> 1 ^ -(folded & 1)
    return counts


def _written(shape: tuple[int, ...], turned: bool) -> NDArray[np.bool_]:
    return np.tri(shape[0], shape[1], dtype=bool) if turned else np.ones(shape, bool)


def _axes(dimensions: int, count: int) -> Floats:
    """Perpendicular columns that favor no coordinate, and are the same wherever they are made."""
    # SplitMix64, since NumPy does not promise to keep its generators' numbers.
    mixed = np.arange(1, dimensions * count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    axes, triangle = np.linalg.qr((mixed / 2.0**64 - 0.5).reshape(dimensions, count))
    signed: Floats = axes * np.sign(triangle.diagonal())
    return signed


def _sealed(body: str) -> str:
    return f"{body}.{zlib.crc32(body.encode(errors='replace')):08x}"


def _deflated(content: bytes, repeats: bool = True) -> bytes:
    strategy = zlib.Z_DEFAULT_STRATEGY if repeats else zlib.Z_HUFFMAN_ONLY
    packer = zlib.compressobj(9, zlib.DEFLATED, -15, 9, strategy)
    return packer.compress(content) + packer.flush()


def _inflated(packed: bytes, most: int) -> tuple[bytes, bytes]:
    """The first stream, of at most `most` bytes, and all that follows it."""
    unpacker = zlib.decompressobj(-15)
    content = unpacker.decompress(packed, most + 1)
    _require(unpacker.eof)
    return content, unpacker.unused_data


def _require(condition: object) -> None:
    if not condition:
        raise InputError("This breaks the format.")


def _refusal(reason: str) -> Refusal:
    return Refusal(f"{reason} {_ASK_AGAIN}", WORDS_KEY)
