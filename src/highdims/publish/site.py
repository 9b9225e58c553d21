"""Puts the site together, as bytes by path."""

import re
from collections.abc import Container, Sequence
from functools import partial
from typing import Any

from threadpoolctl import threadpool_limits

from highdims.base.work import Progress, Work, finish
from highdims.figures.kit.figure import WORDS
from highdims.figures.kit.tags import Html, join
from highdims.homework.catalog import BY_LESSON
from highdims.publish.assets import Assets
from highdims.publish.cells import cell_files
from highdims.publish.course import Course
from highdims.publish.course_encoder import encoder_data, offered
from highdims.publish.data import data_files
from highdims.publish.figure_block import FigureBlock
from highdims.publish.gallery import gallery_script
from highdims.publish.homework import exercises_for
from highdims.publish.lessons import Page, about, page_names
from highdims.publish.snippets import resizer_files
from highdims.publish.templates import render
from highdims.readers.words import Vocabulary
from highdims.registry import figure_named, figure_names

_LINK_TO_PAGE = re.compile(r'<a href="((?:embed/)?[\w-]+\.html)(?:#[^"]*)?"[^>]*>(.*?)</a>', re.S)


def build_site(
    names: Sequence[str] | None = None, course: Course | None = None, *, scorm: bool = False
) -> dict[str, bytes]:
    return finish(building_site(names, course, scorm=scorm))


def building_site(
    names: Sequence[str] | None = None, course: Course | None = None, *, scorm: bool = False
) -> Work[dict[str, bytes]]:
    """The pages called `names` with all that they need; by default, the whole of the course.

    With `scorm` each page stands alone, for the learning system leads from one to the next.
    """
    # A build is thousands of small products. Shared out, each waits for a thread that another
    # program may be keeping from its core, and the whole can take ten times as long.
    with threadpool_limits(1):
        return (yield from _site(names, course or Course(), scorm))


def _site(names: Sequence[str] | None, course: Course, scorm: bool) -> Work[dict[str, bytes]]:
    encoder = offered(course.encoder, scorm)
    vocabulary = course.words.vocabulary(course.vocabulary, encoder.model if encoder else None)
    entries = [_entry(name, course) for name in names or _pages_of(course)]
    everything = not names and not course.lessons
    pages, embeds = yield from _read_pages(entries, vocabulary, everything)
    figures = list(dict.fromkeys([*(name for page in pages for name in page.figures), *embeds]))
    has_cells = any(page.cells for page in pages)
    # A program that the reader edits may ask for the words, and import anything.
    folders = folders_for(figures) | ({WORDS} if has_cells else set())
    if not (vocabulary.word_encoder or any(figure_named(name).embeds_text for name in figures)):
        encoder = None
    assets = Assets(
        data_files(folders, vocabulary) | encoder_data(encoder, vocabulary, WORDS in folders),
        parquet=not scorm or "explorer" in figures,
    )
    if encoder:
        assets.add_model(encoder)
    blocks = yield from _blocks(figures, pages, assets, vocabulary)

    common = {"assets": assets, "site_title": course.title or "highdims", "scorm": scorm}
    documents = _embed_pages(embeds, blocks, pages, common)
    paths = {*documents, *(f"{page.name}.html" for page in pages)}
    linked = [page.name for page in pages] if "homework.html" in paths and not scorm else []
    common["homework"] = exercises_for(linked, embeds, vocabulary)
    if "teach.html" in paths:
        common["gallery"] = assets.add("gallery.js", gallery_script(blocks[n] for n in embeds))
    for page in pages:
        path = f"{page.name}.html"
        content = page.html(partial(_in_page, blocks, page))
        documents[path] = render(
            "page.html",
            page=page.about,
            pages=entries,
            items=[(entry["name"], entry["short"]) for entry in entries],
            content=_without_dead_links(content, {path} if scorm else paths),
            origin=_origin_to_add(page, content, vocabulary),
            root="",
            **common,
        )
    extras = (cell_files() if has_cells else {}) | {"THIRD-PARTY-NOTICES.txt": assets.notices()}
    # Pages come last, so that none is written before the files that it names.
    return (
        assets.files
        | extras
        | resizer_files()
        | {path: html.encode() for path, html in documents.items()}
    )


def folders_for(figures: Sequence[str]) -> set[str]:
    """The folders of data that these figures could read, with any settings."""
    return {folder for name in figures for folder in figure_named(name).folders}


def _pages_of(course: Course) -> list[str]:
    if not course.lessons:
        return page_names()
    companions = [name for name in page_names() if about(name).get("with") in course.lessons]
    homework = ["homework"] * any(name in BY_LESSON for name in course.lessons)
    return ["index", *course.lessons, *companions, *homework]


def _entry(name: str, course: Course) -> dict[str, Any]:
    if name == "homework":
        return about(name) | {"picked": course.homework, "course": course.title}
    own = {"title": course.title, "short": course.title, "summary": course.summary}
    return about(name) | {key: text for key, text in own.items() if text and name == "index"}


def _read_pages(
    entries: list[dict[str, Any]], vocabulary: Vocabulary, everything: bool
) -> Work[tuple[list[Page], list[str]]]:
    """The pages, and the figures that get an embed page, which a page may list in its turn."""
    pages: list[Page] = []
    for entry in entries:
        yield Progress(f"Step 1 of 2, computing {entry['name']}.html", len(pages) / len(entries))
        pages.append(Page(entry, vocabulary, pages=entries, embeds=figure_names()))
    lessons_first = sorted(pages, key=lambda page: not page.about["lesson"])
    met = [name for page in lessons_first for name in page.figures if name in figure_names()]
    embeds = list(dict.fromkeys(met + figure_names() * everything))
    again = partial(Page, vocabulary=vocabulary, pages=entries, embeds=embeds)
    return [again(page.about) if "embeds" in page.source else page for page in pages], embeds


def _blocks(
    figures: list[str], pages: list[Page], assets: Assets, vocabulary: Vocabulary
) -> Work[dict[str, FigureBlock]]:
    blocks = {}
    for done, name in enumerate(figures):
        yield Progress(f"Step 2 of 2, drawing {name}", done / len(figures))
        prompted = [state for page in pages for figure, state in page.prompts if figure == name]
        blocks[name] = FigureBlock(name, prompted, assets.add, vocabulary)
    return blocks


def _embed_pages(
    embeds: list[str], blocks: dict[str, FigureBlock], pages: list[Page], common: dict[str, Any]
) -> dict[str, str]:
    documents = {}
    for name in embeds:
        homes = [page.about for page in pages if name in page.figures and page.about["lesson"]]
        documents[f"embed/{name}.html"] = render(
            "embed.html",
            figure=blocks[name].figure,
            content=Html(blocks[name].html("../", main=True)),
            home=homes[0] if homes else None,
            root="../",
            **common,
        )
    return documents


def _in_page(blocks: dict[str, FigureBlock], page: Page, name: str) -> str:
    main = name == page.about.get("main", page.figures[0])
    return blocks[name].html("", main, pinned=name in page.staged)


def _origin_to_add(page: Page, content: Html, vocabulary: Vocabulary) -> str:
    """A lesson that shows words must say where they come from, and which were left out."""
    if not page.about["lesson"] or WORDS not in folders_for(page.figures):
        return ""
    is_usual = any(WORDS in figure_named(name).needs for name in page.figures)
    dimensions = vocabulary.usual_dimensions if is_usual else max(vocabulary.notes)
    origin = " ".join(vocabulary.notes[dimensions])
    return "" if join(origin) in content else origin


def _without_dead_links(html: Html, paths: Container[str]) -> Html:
    """A link to a page that was left out becomes plain text."""
    return Html(_LINK_TO_PAGE.sub(lambda link: link[0] if link[1] in paths else link[2], html))
