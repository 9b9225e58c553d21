"""A course's words, groups and vectors, and the vocabulary that is cut from them."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.figures.kit.word_link import as_shipped
from highdims.readers.word_groups import Groups, spellings, usable_rows, words_of
from highdims.readers.wording import counted, quoted
from highdims.readers.words import (
    SHIPPED,
    Vocabulary,
    npy,
    tidy,
)
from highdims.text.encoder import Encoder, Unfetched
from highdims.text.model import STANDARD, Model

# Unless the course says how many words to take, they make a download of at most this size.
USUAL_WORDS, USUAL_BYTES = 10_000, 8_000_000
MOST_BYTES = 100_000_000


@dataclass(frozen=True, eq=False)
class Words:
    """Each of `spaces` has a row for each label, as it is stored. `notes` has the same keys."""

    source: str
    labels: Sequence[str]
    spaces: Mapping[int, NDArray[Any]]
    notes: Mapping[int, Sequence[str]]
    notice: bytes
    groups: Groups
    usual_count: int
    model: str = ""  # the id of the model that made them, if that is known

    @property
    def bytes_per_word(self) -> int:
        return sum(vectors[0].nbytes for vectors in self.spaces.values())

    def grouped(self, groups: Groups | None) -> "Words":
        """With `groups`, or the standard ones, in the vocabulary's own spelling."""
        wanted = {tidy(name): members for name, members in (groups or self.groups).items()}
        spelled = spellings(words_of(wanted), dict.fromkeys(self.labels))
        if not all(spelled.values()):
            raise self._lacking(wanted, spelled, chosen=bool(groups))
        found = {name: [spelled[word] for word in members] for name, members in wanted.items()}
        for word, count in Counter(w for members in found.values() for w in members).items():
            if count > 1:
                homes = " and ".join(quoted(name) for name in found if word in found[name])
                raise InputError(f"“groups” has {quoted(word)} more than once, in {homes}.")
        return replace(self, groups=found)

    def with_encoded(self, encoded: Space) -> "Words":
        """The standard words and, after them, those of `encoded` that are not among them."""
        if encoded.vectors.shape[1] != STANDARD.dimensions or not encoded.vectors.any(axis=1).all():
            raise InputError(
                f"Under [encoded], each word needs {STANDARD.dimensions} numbers, not all zero."
            )
        known = set(self.labels)
        rows = {word: row for word, row in usable_rows(encoded).items() if word not in known}
        if not rows:
            return self
        added = encoded.vectors[list(rows.values())]
        spaces = {n: np.vstack([old, as_shipped(added, n)]) for n, old in self.spaces.items()}
        labels = [*self.labels, *rows]
        return replace(self, labels=labels, spaces=spaces, usual_count=len(labels))

    def _lacking(self, groups: Groups, spelled: Mapping[str, str], chosen: bool) -> InputError:
        lines = [
            f"\n  {name}: {', '.join(missing)}"
            for name, members in groups.items()
            if (missing := [quoted(word) for word in members if not spelled[word]])
        ]
        whose = "“groups”" if chosen else "the standard groups; list your own under [groups]"
        return InputError(
            f"{self.source}, which begins {', '.join(map(quoted, self.labels[:3]))}, "
            f"has no vector for these words of {whose}:{''.join(lines)}"
        )

    def check_size(self, count: int | None) -> None:
        most = MOST_BYTES // self.bytes_per_word
        if (total := len(self._rows(count))) > most:
            raise InputError(
                f"“vocabulary” and “groups” come to {total:,} words. At most {most:,} of these "
                f"vectors fit in the {MOST_BYTES // 10**6} MB that a page may have to download."
            )

    def _rows(self, count: int | None) -> list[int]:
        first = self.usual_count if count is None else count
        grouped = {word for members in self.groups.values() for word in members}
        return [row for row, word in enumerate(self.labels) if row < first or word in grouped]

    def vocabulary(self, count: int | None = None, model: Model | None = STANDARD) -> Vocabulary:
        """The first `count` words and those of the groups, on a site that offers `model`."""
        rows = self._rows(count)
        cut = self._cut_notes(self.usual_count if count is None else count)
        texts = {
            "vocabulary.txt": "".join(self.labels[row] + "\n" for row in rows),
            "groups.json": json.dumps(dict(self.groups)),
            "spaces.json": json.dumps({size: [*self.notes[size], *cut] for size in self.spaces}),
        }
        files = {
            **{name: text.encode() for name, text in texts.items()},
            **{f"vectors-{size}.npy": npy(stored[rows]) for size, stored in self.spaces.items()},
            "NOTICE.txt": self.notice,
        }
        return Vocabulary(files.__getitem__, model and Encoder(model, Unfetched()), self.model)

    def _cut_notes(self, first: int) -> list[str]:
        if first >= (total := len(self.labels)):
            return []
        held = f"the first {first:,} and" if first else "only"
        return [
            f"Of the {total:,} words in {self.source}, this course holds {held} those of "
            "the groups."
        ]


def standard() -> Words:
    notes, labels = SHIPPED.notes, SHIPPED.labels
    return Words(
        source="the standard vocabulary",
        labels=labels,
        spaces={n: SHIPPED.stored(n) for n in notes},
        notes=notes,
        notice=SHIPPED.read("NOTICE.txt"),
        groups=SHIPPED.groups,
        usual_count=len(labels),
        model=SHIPPED.model,
    )


def own(space: Space, name: str, credit: str) -> Words:
    """The vectors that were read from the file called `name`, neither scaled nor centered."""
    size = space.vectors.shape[1]
    if size < 2:
        raise InputError(f"“vectors” must have at least 2 dimensions; {name} has {size}.")
    with np.errstate(over="ignore"):
        vectors = space.vectors.astype(np.float32, copy=False)
    if not np.isfinite([vectors.min(), vectors.max()]).all():
        raise InputError(f"“vectors” must fit in 32 bits; {name} has a number past ±3.4e38.")
    row_of = usable_rows(replace(space, vectors=vectors))
    if not row_of:
        raise InputError(f"“vectors” names {name}, where every row is zero or has no word.")
    notes = [f"The vectors are those of {name}, as 32-bit numbers, neither scaled nor centered."]
    if dropped := len(space) - len(row_of):
        vectors = vectors[list(row_of.values())]
        notes.append(
            f"Left out as all zero, unnamed or a repeated word: {counted(dropped, 'row')}."
        )
    return Words(
        source=name,
        labels=list(row_of),
        spaces={size: vectors},
        notes={size: [*notes, *filter(None, [tidy(credit)])]},
        notice=f"The word vectors come from {name}.\n{credit}".encode(),
        groups=SHIPPED.groups,
        usual_count=min(USUAL_WORDS, USUAL_BYTES // vectors[0].nbytes),
    )
