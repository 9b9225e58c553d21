"""What a user may choose about a file, and the question that asks them to."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from highdims.base.errors import InputError
from highdims.readers.wording import listed, quoted

Kind = Literal["text", "number", "vector"]
Role = Literal["dimension", "label", "metadata", "counts", "row names", "column names", "unused"]
Subject = Literal["vectors", "labels", "layout", "table", "second"]


@dataclass(frozen=True)
class Choices:
    """How to take a file. None leaves it to the file to settle. docs/files.md explains each."""

    label_column: str | None = None
    dimensions: Sequence[str] | None = None
    metadata: Sequence[str] | None = None
    array: str | None = None
    header: bool | None = None
    decimal: str | None = None
    encoding: str | None = None
    orient: str | None = None
    # Of a second file: labels or a layout.
    labels_header: bool | None = None
    match: str | None = None
    # Of a table of counts.
    row_names: str | None = None
    column_names: str | None = None
    counts: Sequence[str] | None = None
    totals: bool | None = None
    empty_as_zero: bool | None = None
    # Of a file of texts: the column to give to the sentence model.
    embed: str | None = None
    # Only show the first rows with these roles, as a Question.
    preview: bool | None = None

    def __post_init__(self) -> None:
        for option, value in vars(self).items():
            if isinstance(value, list):
                object.__setattr__(self, option, tuple(value))
        for option, (one, other) in {"decimal": (".", ","), "orient": ("index", "columns")}.items():
            if (value := getattr(self, option)) not in (None, one, other):
                raise InputError(f'{option} must be "{one}" or "{other}", not {value!r}.')

    def as_text(self) -> str:
        chosen = {option: value for option, value in vars(self).items() if value is not None}
        return json.dumps(chosen) if chosen else ""


def from_text(text: str) -> Choices:
    """The inverse of `Choices.as_text`."""
    try:
        return Choices(**json.loads(text or "{}"))
    except (ValueError, TypeError):
        raise InputError(f"{quoted(text)} does not say how to read a file.") from None


def check_names(option: str, wanted: Sequence[str], available: Iterable[str]) -> None:
    if isinstance(wanted, str):
        raise InputError(f"{option} must be a list of column names, such as [{wanted!r}].")
    known = dict.fromkeys(available)
    for name in wanted:
        if name not in known:
            allowed = f"Choose from {listed(list(known))}." if known else "There are none."
            raise InputError(f"{option}: {quoted(str(name))} is not available. {allowed}")


AUTOMATIC = Choices()


class Preview(NamedTuple):
    """The first rows of a file. Each column has a name, a kind and the role proposed for it."""

    names: Sequence[str] = ()
    kinds: Sequence[Kind] = ()
    roles: Sequence[Role] = ()
    rows: Sequence[Sequence[str]] = ()


class Answer(NamedTuple):
    """One plausible reading, and the fields of `Choices` that select it."""

    text: str
    options: Mapping[str, Any]

    def added_to(self, choices: Choices) -> Choices:
        return replace(choices, **self.options)


class Question(InputError):
    """Several readings are plausible and give different results. The likeliest answer is first.

    `doubt` is the message without its options, for a page that offers the answers as buttons.
    """

    def __init__(
        self, doubt: str, answers: Sequence[Answer], preview: Preview | None = None
    ) -> None:
        super().__init__(doubt, answers, preview)
        self.doubt, self.answers, self.preview = doubt, answers, preview or Preview()
        self.about: Subject = "vectors"

    def __str__(self) -> str:
        return self.worded(lambda option, value: f"{option}={value!r}", ", ")

    def worded(self, spell: Callable[[str, Any], str], gap: str = " ") -> str:
        """The whole message, with each option as `spell` writes it."""
        ways = (
            f"{answer.text} ({gap.join(spell(*option) for option in answer.options.items())})."
            for answer in self.answers
        )
        return f"{self.doubt} Choose one: {' '.join(ways)}"


class ModelQuestion(Question):
    """Whether to download the sentence model. Its one answer says what for, and reads on."""


@contextmanager
def reading(subject: Subject) -> Iterator[None]:
    """Tells a question which file it is about, and makes a lack of memory an InputError."""
    try:
        yield
    except Question as question:
        question.about = subject if question.about == "vectors" else question.about
        raise
    except MemoryError:
        raise InputError("There is not enough free memory for this file. Save a part.") from None
