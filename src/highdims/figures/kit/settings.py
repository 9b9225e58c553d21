"""Settings to and from the texts in an address."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar

from highdims.base.errors import InputError
from highdims.figures.kit.controls import Control
from highdims.figures.kit.word_link import WORDS_KEY, Linked, vocabulary_in
from highdims.readers.words import SHIPPED, Vocabulary

Texts = Mapping[str, str]
T = TypeVar("T")


def controls_of(settings: Any) -> dict[str, Control]:
    """The control of each field, in order. A class will do, unless it has a `vocabulary`."""
    return _controls(settings, getattr(settings, "vocabulary", None))


def _controls(settings: Any, vocabulary: Vocabulary | None) -> dict[str, Control]:
    return {
        field.name: field.metadata.get("control") or field.metadata["make"](vocabulary)
        for field in fields(settings)
        if field.metadata
    }


def following_words(kind: type) -> list[str] | None:
    """The settings whose defaults follow the vocabulary; None if `kind` is handed none."""
    if not any(field.name == "vocabulary" for field in fields(kind)):
        return None
    return [field.name for field in fields(kind) if "make" in field.metadata]


def parse(kind: type, texts: Texts, vocabulary: Vocabulary = SHIPPED) -> tuple[Any, list[str]]:
    """The settings that `texts` name, and a note for each text that had to be passed over.

    Settings that have a field called `vocabulary` are handed it, or the words that `texts` hold.
    """
    values: dict[str, Any] = {}
    if following_words(kind) is not None:
        values["vocabulary"] = vocabulary = vocabulary_in(texts, vocabulary)
        texts = {name: text for name, text in texts.items() if name != WORDS_KEY}
    controls = _controls(kind, vocabulary)
    values |= {name: control.default for name, control in controls.items()}
    notes = []
    for name, text in texts.items():
        if name not in controls:
            notes.append(f"This figure has no setting called “{name[:40]}”.")
            continue
        control = controls[name]
        try:
            values[name] = control.parse(text)
        except InputError as error:
            notes.append(f"{error} Showing {control.format(control.default) or 'none'} instead.")
    return kind(**values), notes


def texts_of(settings: Any) -> dict[str, str]:
    """Every lasting setting as text."""
    vocabulary = getattr(settings, "vocabulary", None)
    return {
        name: control.format(getattr(settings, name))
        for name, control in controls_of(settings).items()
        if not control.once
    } | ({WORDS_KEY: vocabulary.link} if isinstance(vocabulary, Linked) else {})


def opening(kind: type[T], vocabulary: Vocabulary) -> T:
    """The settings that a figure opens with."""
    settings: T = parse(kind, {}, vocabulary)[0]
    return settings
