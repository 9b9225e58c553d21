"""A query put to the passages: a prepared one, or with the model, any."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.figures.kit.controls import Choice, Entry
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.view import ModelOffer, Refusal, View
from highdims.readers.passages import PASSAGE_FILES, QUERY_FILES, passages, queries
from highdims.readers.words import first_by_folded, folded, tidy
from highdims.text.encoder import Encoder

FILES = (*PASSAGE_FILES, *QUERY_FILES)
FIND = Entry("Your own", "Search")
LONGEST = 2_000  # A query stands in the address.


def query_control(default: str) -> Choice:
    return Choice("Query", default)


class Asked(NamedTuple):
    """`vector` and `cosines`, one for each passage, are None until the model is there."""

    text: str
    vector: Floats | None
    cosines: Floats | None
    answer: int | None = None  # the passage that is labelled as right, for a prepared query
    notes: Sequence[str] = ()

    @property
    def ranking(self) -> list[int]:
        """The passages, the nearest first."""
        return [] if self.cosines is None else np.argsort(-self.cosines, kind="stable").tolist()

    @property
    def quoted(self) -> str:
        return f"“{shortened(self.text, 48)}”"


def prepared(text: str) -> Asked | None:
    """The prepared query of these words, in any case, and with or without a question mark."""
    label = first_by_folded(queries().labels).get(folded(text.rstrip("? ")))
    if label is None:
        return None
    row = queries().labels.index(label)
    vector, answer = queries().vectors[row], queries().metadata["answer"][row]
    return Asked(label, vector, passages().vectors @ vector, int(answer) if answer else None)


def asking(settings: Any) -> Work[Asked]:
    """For settings with `vocabulary`, `query` and `find`. A bad link shows the opening query."""
    if typed := tidy(settings.find):
        return (yield from _asking(typed, settings.vocabulary.encoder))
    opening = prepared(type(settings)(settings.vocabulary).query)
    assert opening
    try:
        linked = tidy(settings.query) or opening.text
        return (yield from _asking(linked, settings.vocabulary.encoder))
    except Refusal as refusal:
        return opening._replace(notes=[f"{refusal} Showing {opening.quoted} instead."])


def _asking(text: str, encoder: Encoder | None) -> Work[Asked]:
    if found := prepared(text):
        return found
    if encoder is None:
        raise Refusal("This course has no sentence model, so only the listed queries work.", "find")
    if len(text) > LONGEST:
        raise Refusal(f"A query may have {LONGEST:,} characters; this has {len(text):,}.", "find")
    query = yield from encoder.embed([text])
    if query is None:
        return Asked(text, None, None)
    if query.refusal:
        raise Refusal(query.refusal, "find")
    vector, rows, notes = query.vectors[0], passages().vectors, query.warnings
    if not encoder.standard:
        again = yield from encoder.embed(passages().labels)
        assert again
        rows = again.vectors
        notes.append(f"Searched with {encoder.model.name}. The listed queries use another model.")
    return Asked(text, vector, rows @ vector, notes=notes)


def completed(view: View, settings: Any, asked: Asked) -> View:
    """With all that the query's controls need."""
    texts = dict.fromkeys([*queries().labels, asked.text])
    waiting = asked.cosines is None
    return view._replace(
        options={"query": {text: shortened(text, 48) for text in texts}},
        notes=asked.notes,
        unused=[] if settings.vocabulary.encoder else ["find"],
        wants_model=ModelOffer(f"To search for {asked.quoted}", "find") if waiting else None,
        settings=replace(view.settings or settings, query=asked.text),
    )
