"""Files of vectors, in any of the formats, to a Space."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.base.work import Work, finish
from highdims.readers import files, naming
from highdims.readers.choices import AUTOMATIC, Choices, Kind, check_names, reading
from highdims.readers.columns import Column, Contents, Texts
from highdims.readers.formats import archives
from highdims.readers.source import FilePath, Source, from_path
from highdims.readers.wording import counted, listed, quoted

AnyTexts = Mapping[str, Sequence[str]]

_SUMMARY = ("Dimensions: ", "Labels: ", "Metadata: ")


@dataclass(frozen=True)
class Opened:
    """A Space, with what could have been chosen and what was.

    Opening the same files with `taken` gives the same Space. `taken.dimensions` is None where
    the format has no columns to choose from, and `taken.header` where it has no header row.
    """

    space: Space
    columns: dict[str, Kind]
    arrays: tuple[str, ...]
    taken: Choices

    @property
    def texts(self) -> Texts:
        """The labels' column and the metadata, in the file's order."""
        found = {self.taken.label_column: self.space.labels} if self.taken.label_column else {}
        found |= self.space.metadata
        return {name: list(found[name]) for name in [*self.columns, *found] if name in found}


def read_vectors(
    path: FilePath,
    labels: FilePath | None = None,
    *,
    label_column: str | None = None,
    dimensions: Sequence[str] | None = None,
    metadata: Sequence[str] | None = None,
    array: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    orient: str | None = None,
    labels_header: bool | None = None,
    match: str | None = None,
) -> Space:
    """The vectors in a file. `labels` is a second file, of labels or metadata.

    The result's `notes` say what was taken as what, and the keywords overrule that. If a file
    can be read two ways, the error names the columns in doubt and the keyword that settles it.
    """
    of_file = label_column, dimensions, metadata, array, header, decimal, encoding, orient
    return finish(open_beside(path, labels, Choices(*of_file, labels_header, match))).space


def open_beside(path: FilePath, labels: FilePath | None, choices: Choices) -> Work[Opened]:
    """As `read_vectors`. A Projector config brings the files that it names from its folder."""
    with reading("vectors"):
        second = None if labels is None else archives.only_file(from_path(labels))
        found = yield from files.read([path], choices, look_beside=True)
        return (yield from _opened(replace(found, labels=second or found.labels), choices))


def open_vectors(paths: Sequence[FilePath], choices: Choices = AUTOMATIC) -> Work[Opened]:
    """Vectors, and perhaps their labels and a Projector config, in any order."""
    if isinstance(paths, str) or not 1 <= len(paths) <= 3:
        raise InputError("Open a list of one to three files: vectors, labels, a Projector config.")
    with reading("vectors"):
        return (yield from _opened((yield from files.read(list(paths), choices)), choices))


def add_labels(opened: Opened, path: FilePath, choices: Choices = AUTOMATIC) -> Work[Opened]:
    """With a further file of labels or metadata, without reading the vectors again."""
    source = archives.only_file(from_path(path))
    return (yield from _joined(opened, opened.texts, source, replace(choices, metadata=None)))


def labelled_by(opened: Opened, column: str) -> Opened:
    """Labelled by another column, or by row numbers if that is ""."""
    return _labelled(opened, opened.texts, Choices(column), [])


def from_columns(space: Space, texts: AnyTexts, label_column: str | None = None) -> Opened:
    """The vectors of `space`, with these columns as a file's would be taken."""
    opened = Opened(space, _kinds(texts), (), AUTOMATIC)
    return _labelled(opened, texts, Choices(label_column), list(texts))


def _opened(found: Contents, choices: Choices) -> Work[Opened]:
    taken = replace(choices, dimensions=found.dimensions, array=found.array, header=found.header)
    space, texts = Space(found.vectors, (), {}, found.notes, found.model), found.texts
    opened = Opened(space, found.kinds or _kinds(texts), found.arrays, taken)
    if found.labels:
        return (yield from _joined(opened, texts, found.labels, choices))
    if choices.label_column is None:
        choices = replace(choices, label_column=found.label_column)
    return _labelled(opened, texts, choices, list(texts), is_meant=not found.dimensions)


def _kinds(texts: AnyTexts) -> dict[str, Kind]:
    return {name: Column(name, cells).kind for name, cells in texts.items()}


def _joined(opened: Opened, own: Texts, source: Source, choices: Choices) -> Work[Opened]:
    from highdims.readers import join, labels

    with reading("labels"):
        other = yield from labels.read(source, own, len(opened.space), choices)
        found = join.match(source, own, len(opened.space), other, choices.match)
    other.pop(found.key, None)
    matched = ([cells[row] for row in found.rows] for cells in other.values())
    other = dict(zip(naming.unique(other, opened.columns), matched, strict=True))
    space = replace(opened.space, notes=(*opened.space.notes, found.how, *source.notes))
    taken = replace(opened.taken, labels_header=choices.labels_header, match=choices.match)
    opened = Opened(space, opened.columns | _kinds(other), opened.arrays, taken)
    # Whoever brings a file of labels wants to see them.
    offered = [*filter(None, [found.own]), *other]
    return _labelled(opened, own | other, choices, offered, is_meant=True)


def _labelled(
    opened: Opened, texts: AnyTexts, choices: Choices, offered: list[str], is_meant: bool = False
) -> Opened:
    """By choice, or by the best column `offered`. A lone one that `is_meant` may hold numbers."""
    label, metadata = choices.label_column, choices.metadata
    if label is None:
        kinds = {name: opened.columns.get(name, "text") for name in offered if any(texts[name])}
        label = next(iter(kinds)) if is_meant and len(kinds) == 1 else naming.best_label(kinds)
    if metadata is None:
        metadata = [name for name in texts if name != label]
    check_names("label_column", [label] if label else [], texts)
    check_names("metadata", metadata, texts)

    vectors, dimensions = opened.space.vectors, opened.taken.dimensions
    origin = f", from {listed(dimensions)}" if dimensions else ""
    notes = (
        f"Dimensions: {counted(vectors.shape[1], 'number')} a row{origin}.",
        f"Labels: {quoted(label) if label else 'row numbers, counting from 0'}.",
        *([f"Metadata: {listed(metadata)}."] if metadata else []),
        *(note for note in opened.space.notes if not note.startswith(_SUMMARY)),
    )
    labels = texts[label] if label else list(map(str, range(len(vectors))))
    columns = {name: texts[name] for name in metadata}
    space = replace(opened.space, labels=labels, metadata=columns, notes=notes)
    taken = replace(opened.taken, label_column=label, metadata=tuple(metadata))
    return replace(opened, space=space, taken=taken)
