"""A file that holds texts and no vectors is opened by embedding them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.base.work import Work
from highdims.explorer.sources import Given, Vectors
from highdims.figures.kit.numbers import counted, shortened
from highdims.figures.kit.view import Button, Picks
from highdims.readers import naming, texts
from highdims.readers.choices import Answer, ModelQuestion, Question
from highdims.readers.formats import archives
from highdims.readers.source import Source, from_path
from highdims.readers.vectors import Opened, from_columns
from highdims.readers.wording import listed, quoted
from highdims.text.encoder import Encoder

_MOST_OFFERED = 8


def opening(
    given: Given, as_vectors: Work[Opened], encoder: Encoder | None, replaces_files: bool
) -> Work[Opened]:
    """What `as_vectors` gives, unless the file is one of texts."""
    choices = given.choices
    if choices.embed:
        return (yield from _embedded(_source(given), given, encoder))
    if len(given.files) > 1 or choices.dimensions or choices.preview:
        return (yield from as_vectors)
    outcome: Opened | InputError
    try:
        outcome = yield from as_vectors
    except InputError as error:
        outcome = error.with_traceback(None)  # That would hold on to all that was read.
    found = None
    if isinstance(outcome, InputError) or (encoder and _is_only_rated(outcome)):
        with suppress(InputError):
            found = yield from texts.number_columns(_source(given), choices)
    if found is None:
        if isinstance(outcome, InputError):
            raise outcome
        return outcome
    if not encoder or (len(found) < 2 and not replaces_files):
        return (yield from _embedded(_source(given), given, encoder))
    raise (yield from _which(_source(given), given, found))


def _is_only_rated(opened: Opened) -> bool:
    """One column of numbers beside sentences is a rating or a count, and makes no picture."""
    return opened.space.vectors.shape[1] == 1 and bool(_prose_columns(opened))


def _source(given: Given) -> Source:
    return archives.only_file(from_path(given.paths[0]))


def _which(source: Source, given: Given, numbers: list[str]) -> Work[Question]:
    """Where embedding could be a mistake: it may hold measurements, or be meant as labels."""
    column = (yield from texts.read(source, given.choices)).column
    answers = [Answer(f"Embed {quoted(column)}", {"embed": column})]
    if len(numbers) > 1:
        answers.append(Answer(f"Take {listed(numbers)} as vectors", {"dimensions": numbers}))
        return Question(source.at("it holds both texts and numbers."), answers)
    doubt = (
        "it holds texts and no vectors. Embedding them closes what is open. "
        "If they are labels for that, use “Add labels”."
    )
    return Question(source.at(doubt), answers)


def _embedded(source: Source, given: Given, encoder: Encoder | None) -> Work[Opened]:
    if not encoder:
        raise source.error(
            "it holds texts and no vectors, and this site has no model to embed them."
        )
    columns, column, header = yield from texts.read(source, given.choices)
    cells = columns[column]
    filled = [row for row, cell in enumerate(cells) if cell.strip()]
    found = yield from encoder.embed([cells[row] for row in filled])
    if found is None:
        where = f" in {quoted(column)}" * (len(columns) > 1)
        doubt = source.at(f"it holds {counted(len(filled), 'text')}{where}, and no vectors.")
        raise ModelQuestion(doubt, [Answer("To embed them", {"embed": column})])
    rows = [filled[place] for place in np.flatnonzero(~found.unreadable)]
    if not rows:
        raise source.error(found.refusal or f"{quoted(column)} is empty.")
    notes = [*source.notes, *found.warnings]
    if left_out := len(filled) - len(rows):
        notes.append(f"Left out: {counted(left_out, 'text')}. {found.refusal}")
    if empty := len(cells) - len(filled):
        notes.append(f"Left out: {counted(empty, 'row')} with nothing in {quoted(column)}.")
    notes.append(f"The vectors are those that {encoder.model.name} gives {quoted(column)}.")
    kept = {name: [each[row] for row in rows] for name, each in columns.items()}
    if len(rows) < len(cells):
        # The rows are numbered anew, so each must tell where it stood.
        kept[naming.unique(["row in file"], kept)[0]] = [str(row) for row in rows]
    vectors = found.vectors[~found.unreadable] if left_out else found.vectors
    opened = from_columns(Space(vectors, (), {}, tuple(notes), encoder.model.id), kept, column)
    return replace(opened, taken=replace(opened.taken, embed=column, header=header))


def _prose_columns(opened: Opened) -> list[str]:
    columns = _columns(opened)
    return [name for name in texts.worded(columns) if texts.is_prose(columns[name])]


def _columns(opened: Opened) -> dict[str, Sequence[str]]:
    label = opened.taken.label_column
    return ({label: opened.space.labels} if label else {}) | dict(opened.space.metadata)


def offers(given: Vectors | None, opened: Opened) -> list[Picks]:
    """To embed another column, or a column in place of a few numbers."""
    taken = opened.taken
    if not isinstance(given, Given) or len(given.files) > 1:
        return []
    if not (taken.embed or 0 < len(taken.dimensions or ()) < texts.WIDE):
        return []
    names = texts.worded(_columns(opened)) if taken.embed else _prose_columns(opened)
    plain = replace(given.choices, dimensions=None, label_column=None, metadata=None)
    buttons = [
        Button(shortened(name), {"choices": replace(plain, embed=name).as_text()})
        for name in names[:_MOST_OFFERED]
        if name != taken.embed
    ]
    title = "Embed another column" if taken.embed else "Or embed the texts of"
    return [Picks("embed-columns", title, buttons, folded=bool(taken.embed))] * bool(buttons)
