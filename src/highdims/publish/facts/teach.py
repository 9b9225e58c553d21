"""The teaching page's composer and reference, made from the figures' own settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from highdims.figures.kit.control_markup import control_markup
from highdims.figures.kit.controls import Control
from highdims.figures.kit.settings import controls_of, opening
from highdims.figures.kit.tags import Html
from highdims.publish.snippets import HOSTS, snippets
from highdims.publish.templates import render
from highdims.readers.words import Vocabulary
from highdims.registry import HOMES, figure_named
from highdims.teaching.typed import as_typed

FigureHtml = Callable[[str], str]


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    def reference(names: Sequence[str]) -> Html:
        return Html(
            render("reference.html", figures=[_entry(n, vocabulary) for n in names]).strip()
        )

    return {
        # Put off until the page is written, when the panel for words can be.
        "composer": lambda *given: partial(_composer, vocabulary, *given),
        "reference": reference,
        "show_words": lambda names: any(figure_named(n).word_settings is not None for n in names),
    }


def _composer(
    vocabulary: Vocabulary,
    names: Sequence[str],
    pages: Sequence[Mapping[str, Any]],
    panel: Callable[[FigureHtml], str] | None,
    figure_html: FigureHtml,
) -> str:
    entries = [_entry(name, vocabulary) for name in names]
    titles = {page["name"]: page["title"] for page in pages}
    lessons: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        folder = HOMES[entry["name"]].removeprefix("highdims.figures.").partition(".")[0]
        lessons.setdefault(titles.get(folder, "More figures"), []).append(entry)
    first = {name: words[:4] for name, words in list(vocabulary.groups.items())[:2]}
    return render(
        "composer.html",
        figures=entries,
        lessons=lessons,
        hosts=HOSTS,
        example=as_typed(first).strip(),
        panel=panel and Html(panel(figure_html)),
    ).strip()


def _entry(name: str, vocabulary: Vocabulary) -> dict[str, Any]:
    figure = figure_named(name)
    controls = controls_of(opening(figure.settings, vocabulary))
    visible = {key: control.label for key, control in controls.items() if _is_visible(control)}
    return {
        "name": name,
        "title": figure.title,
        "caption": figure.caption,
        "of_words": figure.word_settings,
        "snippets": snippets(figure),
        "controls": visible | {"buttons": "Buttons"},
        "settings": {
            key: control
            for key, control in controls.items()
            if not control.once and not control.traits.get("private")
        },
    }


def _is_visible(control: Control) -> bool:
    """Whether it is ever drawn, given something to choose from."""
    return bool(control_markup("", "", control, control.format(control.default), {"": {"": ""}}))
