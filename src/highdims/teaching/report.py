"""What the panel says of a teacher's words."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from highdims.figures.kit import palette
from highdims.figures.kit.control_markup import control_markup, swatch
from highdims.figures.kit.markup import button_markup
from highdims.figures.kit.model_offer import offer_markup
from highdims.figures.kit.numbers import counted
from highdims.figures.kit.settings import controls_of
from highdims.figures.kit.tags import Content, Html, join, tag
from highdims.figures.kit.view import Button, Grid, ModelOffer, View
from highdims.readers.word_groups import words_of
from highdims.readers.wording import listed
from highdims.teaching.lookup import Found, WordFile
from highdims.teaching.opening import next_edition
from highdims.teaching.settings import Settings
from highdims.teaching.typed import Typed

_ABOUT_PICTURES = (
    "Each figure of words, as it opens with yours. Some look at the whole vocabulary, or start "
    "from an example of their own, which you can change in the preview."
)


class Report(NamedTuple):
    settings: Settings
    typed: Typed
    file: WordFile | None
    found: Found
    problem: str
    titles: Mapping[str, str]  # of the figures to show, by name
    pictures: Mapping[str, Html]  # those that are drawn by now


def view_of(report: Report) -> View:
    found = report.found
    rows = [[word, name] for name, words in found.groups.items() for word in words]
    summary = (
        f"{counted(len(rows), 'word')} in {counted(len(found.groups), 'group')}, and "
        f"{len(words_of(found.left_out))} left out. {report.problem}"
    )
    return View(
        description=summary.strip(),
        data=Grid("Your words", ["Word", "Group"], rows),
        buttons=list(_buttons(report)),
        wants_model=ModelOffer("To place those words") if found.wants_model else None,
        settings=report.settings,
        arranged=partial(_markup, report._replace(pictures=dict(report.pictures))),
    )


def _buttons(report: Report) -> Iterator[Button]:
    settings = report.settings
    yield Button("Save as course.toml", {"go": "save"}, disabled=not settings.link)
    if report.typed.turnable:
        other, text = ("columns", "") if settings.by_rows else ("rows", "on")
        yield Button(f"Take the table’s {other} as groups", {"by_rows": text})
    if settings.before.strip():
        back = {"typed": settings.before, "before": "", "edition": next_edition(settings)}
        yield Button("Bring back what I had typed", back)
    if settings.source:
        yield Button("Use the site’s vectors", {"go": "site"})


def _markup(report: Report, figure: str, view: View) -> Html:
    file = control_markup(figure, "file", controls_of(report.settings)["file"], "", {})
    buttons = map(button_markup, view.buttons)
    return join(
        [
            tag("ul", _groups(report.found), class_="found", aria_label="Your groups"),
            tag("div", _left_out(report), class_="notes"),
            offer_markup(figure, view.wants_model) if view.wants_model else None,
            tag("div", (tag("p", each) for each in _source(report)), class_="source"),
            tag(
                "div",
                file,
                tag("div", buttons, class_="control buttons", data_control="buttons"),
                class_="controls",
                id=f"{figure}-controls",
            ),
            tag("p", _ABOUT_PICTURES if report.titles else None, class_="source"),
            tag("div", _pictures(report), class_="tiles", id=f"{figure}-pictures"),
        ]
    )


def _groups(found: Found) -> Iterator[Html]:
    looks = palette.styles(len(found.groups))
    for (name, words), look in zip(found.groups.items(), looks, strict=True):
        yield tag("li", swatch(*look), tag("b", tag("bdi", name)), " ", _words(words))


def _words(words: Sequence[str]) -> Html:
    # Each is set apart, or words that run from the right would change places with their commas.
    return Html(", ".join(tag("bdi", word) for word in words))


def _left_out(report: Report) -> Iterator[Content]:
    found, settings = report.found, report.settings
    among = (
        "in your file" if settings.source else f"among the {len(settings.vocabulary.rows):,} words"
    )
    if settings.source and not report.file:
        among = "at hand until you open your file"
    lists = {
        "unknown": (f"Left out, as not {among}", found.unknown),
        "repeated": ("Typed more than once, and kept where it first stands", found.repeated),
        "lone": ("Left out, as a group needs two words", found.lone),
    }
    for name, (label, words) in lists.items():
        if words:
            yield tag("p", f"{label}: ", tag("output", _words(words), name=name, aria_live="off"))
    if report.typed.parted:
        yield tag(
            "p", "Taken as two words, unless you put it in quotes: ", _words(report.typed.parted)
        )
    yield (tag("p", each) for each in (*found.remarks, report.problem) if each)


def _source(report: Report) -> Iterator[Content]:
    settings, file, found = report.settings, report.file, report.found
    names = " and ".join(settings.source.split("\n"))
    if file:
        first = listed(list(islice(file.rows, 3)))
        yield (
            f"All vectors come from {names}, which has {counted(len(file.rows), 'word')} and "
            f"begins with {first}."
        )
        yield " ".join(file.space.notes)
    elif settings.kept and names:
        yield f"All vectors come from {names}. For further words, open the file of vectors again."
    elif names:
        yield f"The vectors are in {names}. Open that here too."
    elif found.vectors:
        yield ["Placed by the language model, so check their spelling: ", _words([*found.vectors])]


def _pictures(report: Report) -> Iterator[Html]:
    stamp = crc32(report.settings.link.encode())
    for name, title in report.titles.items():
        picture = report.pictures.get(name)
        # By its id the page knows a picture that it has already.
        id_ = f"own-{name}-{stamp}" if picture else None
        frame = tag("span", picture, class_="picture", id=id_, data_keep=bool(picture))
        yield tag("button", frame, title, type="button", class_="tile", data_choose=name)
