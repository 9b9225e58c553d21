"""What a figure's module declares."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from highdims.figures.kit.settings import following_words
from highdims.figures.kit.view import Changes, Drawing, View
from highdims.readers.words import Vocabulary

WORDS = "words"
FULL_WORDS = "words/full"
"""The words in the most dimensions on offer: as their model made them, not cut or centered."""

Layout = Literal["row", "scene", "lead", "controls-first", "table"]
"""How a figure's parts are arranged. site/styles/layouts.css tells what each one does."""


class Figure(NamedTuple):
    title: str
    caption: str  # one sentence: what to notice
    settings: type
    draw: Callable[..., View | Drawing]
    layout: Layout = "row"
    # States that work before Python has loaded.
    prerendered: Sequence[Changes] | Callable[[Vocabulary], Sequence[Changes]] = ()
    needs: Sequence[str] = ()  # `WORDS`, or files as "tables/co2.txt": fetched while Python starts
    may_need: Sequence[str] = ()  # the same, but fetched only when they are read
    state: Callable[[], Any] | None = None  # makes what `draw` keeps: its last argument
    embeds_text: bool = False  # whether it has a use for the encoder, whatever the course's words
    by_coordinate: bool = False  # it draws, cuts or shuffles the words' single numbers

    def states(self, vocabulary: Vocabulary) -> Sequence[Changes]:
        return self.prerendered(vocabulary) if callable(self.prerendered) else self.prerendered

    def first_files(self, vocabulary: Vocabulary) -> list[str]:
        return _files(self.needs, vocabulary)

    def all_files(self, vocabulary: Vocabulary) -> list[str]:
        """What a saved file must hold. A control, or a link's words, may call for either space."""
        words = [WORDS, FULL_WORDS] * (WORDS in self.folders)
        return _files([*self.needs, *self.may_need, *words], vocabulary)

    @property
    def word_settings(self) -> list[str] | None:
        """The settings whose defaults follow the words; None if it cannot show a teacher's."""
        return following_words(self.settings) if WORDS in self.folders else None

    @property
    def folders(self) -> set[str]:
        """The folders of data/ that a site with this figure must ship."""
        return {need.partition("/")[0] for need in (*self.needs, *self.may_need)} - {
            "runtime",
            "encoder",
        }


def _files(needs: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    _, *lists = usual = [f"{WORDS}/{name}" for name in vocabulary.usual_files]
    named = {WORDS: usual, FULL_WORDS: [f"{WORDS}/vectors-{max(vocabulary.notes)}.npy", *lists]}
    return list(dict.fromkeys(file for need in needs for file in named.get(need, [need])))
