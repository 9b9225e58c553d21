"""The teaching page's panel for a teacher's own words: a figure, whose pictures are the others'.

typed -> groups -> found -> link -> each figure of words, drawn from that link
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from highdims.base.errors import InputError
from highdims.base.work import Progress, Work
from highdims.figures.kit.answer import drawing_of
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.stills import thumbnail
from highdims.figures.kit.tags import Html, tag
from highdims.figures.kit.view import Download, Drawing, Refusal, View
from highdims.figures.kit.word_link import WORDS_KEY
from highdims.readers.word_groups import Groups
from highdims.teaching import lookup
from highdims.teaching.lookup import Found, WordFile
from highdims.teaching.making import Made, make_course, make_link
from highdims.teaching.opening import Files, with_chosen_files, without_source
from highdims.teaching.report import Report, view_of
from highdims.teaching.settings import Settings
from highdims.teaching.typed import Typed, read_typed

MOST_CHARACTERS = 30_000

FigureNamed = Callable[[str], Figure]


@dataclass
class Desk:
    """What is kept from one answer to the next."""

    files: Files = field(default_factory=Files)
    link: str = ""
    pictures: dict[str, Html] = field(default_factory=dict)  # of that link, by figure


def figure_over(figure_named: FigureNamed) -> Figure:
    return Figure(
        title="Your own words",
        caption="What you type or open here stays in this browser, until you pass on a link.",
        settings=Settings,
        embeds_text=True,
        draw=partial(_draw, figure_named),
        needs=[WORDS, "runtime/more"],
        state=Desk,
    )


def _draw(figure_named: FigureNamed, settings: Settings, desk: Desk) -> Drawing:
    settings = with_chosen_files(without_source(settings) if settings.go == "site" else settings)
    fits = len(settings.typed) <= MOST_CHARACTERS
    typed = read_typed(settings.typed, bool(settings.by_rows)) if fits else Typed({})
    file = (yield from desk.files.read(settings)) if settings.opened else None
    kept = lookup.from_text(settings.kept)
    found = yield from _found(settings, typed.groups, file, kept)
    made = make_link(settings, found) if settings.typed.strip() else Made()
    if not fits:
        made = Made(problem=f"This box takes up to {MOST_CHARACTERS:,} characters.")
    # With no file at hand, a word that is deleted and typed again must still be found.
    kept = found.vectors if file else kept | found.vectors
    settings = replace(settings, kept=lookup.as_text(kept), link=made.link, holds=made.holds)

    if desk.link != made.link:
        desk.link, desk.pictures = made.link, {}
    names = settings.figures.split(",") if made.link and settings.figures else []
    figures = {name: figure_named(name) for name in names}
    titles = {name: figure.title for name, figure in figures.items()}
    report = Report(settings, typed, file, found, made.problem, titles, desk.pictures)
    download = _course(settings, found) if settings.go == "save" and made.link else None
    for name, figure in figures.items():
        if name not in desk.pictures:
            yield view_of(report)._replace(download=download, settled=True)
            download = None
            desk.pictures[name] = yield from _picture(figure, settings)
    return view_of(report)._replace(download=download)


def _found(
    settings: Settings, typed: Groups, file: WordFile | None, kept: lookup.Vectors
) -> Work[Found]:
    if not settings.source:
        return (yield from lookup.in_site(typed, settings.vocabulary, kept))
    return lookup.in_file(typed, file or lookup.file_of(kept))


def _course(settings: Settings, found: Found) -> Download:
    try:
        return Download("course.toml", make_course(settings, found))
    except InputError as error:
        raise Refusal(str(error), "buttons") from None


def _picture(figure: Figure, settings: Settings) -> Work[Html]:
    """From the link, and so exactly what students get."""
    texts = {WORDS_KEY: settings.link}
    with closing(drawing_of(figure, texts, vocabulary=settings.vocabulary)) as steps:
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                view: View = end.value
                # A figure with nothing to draw says why in both places.
                return (
                    tag("small", view.description)
                    if view.description in view.notes
                    else thumbnail(view)
                )
            except InputError as error:
                return tag("small", str(error))
            yield step if isinstance(step, Progress) else Progress("Drawing", 0)
