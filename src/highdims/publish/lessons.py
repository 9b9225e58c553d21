"""A page's text: Markdown with Jinja in it, so that Python supplies every figure and number."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from highdims.figures.kit import numbers, palette, sketch
from highdims.figures.kit.markup import changes_json
from highdims.figures.kit.tags import Html, join, tag
from highdims.figures.kit.view import Changes
from highdims.publish import staging
from highdims.publish.assets import SITE
from highdims.publish.cells import cell
from highdims.publish.figure_block import checked_view
from highdims.publish.questions import HELPERS, question_html, questions_html
from highdims.publish.source import source_block
from highdims.publish.stills import thumbnail
from highdims.readers.words import Vocabulary

LESSONS = SITE / "lessons"

# What Python supplies is held back while Markdown is read, so it is never taken for Markdown.
_HELD = re.compile("<p>\ue000(\\d+)\ue001</p>|\ue000(\\d+)\ue001")
_BLOCKS = ("<figure", "<div", "</div", "<section", "<details", "<ol", "<ul", "<table")


def _mathml(latex: str, options: Mapping[str, Any]) -> str:
    display = "block" if options["display_mode"] else "inline"
    return re.sub(' xmlns="[^"]*"', "", convert(latex, display=display))


_MARKDOWN = (
    MarkdownIt("commonmark", {"typographer": True})
    .enable(["table", "smartquotes"])
    .use(anchors_plugin, min_level=2)
    .use(dollarmath_plugin, renderer=_mathml)
)


def page_names() -> list[str]:
    return sorted((path.stem for path in LESSONS.glob("*.md")), key=lambda n: about(n)["order"])


def _parts(name: str) -> list[str]:
    return (LESSONS / f"{name}.md").read_text("utf-8").split("+++\n", 2)


def about(name: str) -> dict[str, Any]:
    """The page's front matter: `title`, `short` (for the menu), `summary`, `order`, `lesson`.

    A page that comes `with` another ships when that one does, and stays out of the menu.
    """
    return {"name": name, **tomllib.loads(_parts(name)[1])}


class Page:
    """Reading a page gathers its `figures`, `prompts` and `cells`; then `html` takes figures."""

    def __init__(
        self,
        about: dict[str, Any],
        vocabulary: Vocabulary,
        **values: object,
    ) -> None:
        self.name, self.about = about["name"], about
        self._vocabulary = vocabulary
        self.source = _parts(self.name)[2]
        self.cells: list[str] = []
        self.figures: list[str] = []
        self.prompts: list[tuple[str, Changes]] = []
        self.staged: set[str] = set()
        self._stage_now = staging.Stage("")
        self._held: list[Html | Callable[[Callable[[str], str]], str]] = []
        self._glossary = {
            term: meaning
            for path in sorted(LESSONS.glob("glossary/*.toml"))
            for term, meaning in tomllib.loads(path.read_text("utf-8")).items()
        }
        environment = Environment(
            loader=FileSystemLoader(LESSONS), undefined=StrictUndefined, finalize=self._hold
        )
        environment.filters |= {
            "percent": numbers.percent,
            "times": numbers.times,
            "spread": numbers.spread,
            "listed": numbers.listed,
            "commas": "{:,}".format,
        }
        environment.globals |= {
            "figure": self._figure,
            "stage": self._stage,
            "reveal": lambda *parts: self._stage_now.reveal(parts),
            "only": lambda *parts: self._stage_now.only(parts),
            "without": lambda *parts: self._stage_now.without(parts),
            "picture": self._picture,
            "mark": staging.marked,
            "palette": palette,
            "INK": sketch.INK,
            "MUTED": sketch.MUTED,
            "prompt": self._prompt,
            "term": self._term,
            "source": source_block,
            "readout": self._readout,
            "cell": self._cell,
            "question": self._question,
        }
        facts = _facts(self.name, vocabulary)
        self._text = environment.from_string(self.source).render(**facts, **values)
        self._questions = ""
        if (LESSONS / (path := f"questions/{self.name}.md")).exists():
            facts = _facts(f"questions.{self.name}", vocabulary)
            self._questions = environment.get_template(path).render(**facts, **HELPERS)

    def html(self, figure_html: Callable[[str], str]) -> Html:
        html = self._released(self._text, figure_html)
        if not self._questions:
            return html
        questions = self._released(self._questions, figure_html)
        return Html(html + questions_html(questions))

    def _released(self, markdown: str, figure_html: Callable[[str], str]) -> Html:
        def release(match: re.Match[str]) -> str:
            held = self._held[int(match[1] or match[2])]
            html = held(figure_html) if callable(held) else held
            return f"<p>{html}</p>" if match[1] and html and not html.startswith(_BLOCKS) else html

        return Html(_HELD.sub(release, _MARKDOWN.render(markdown)))

    def _hold(self, value: Any) -> str:
        if isinstance(value, int | float):
            return str(value)
        self._held.append(value if callable(value) else join(value))
        return f"\ue000{len(self._held) - 1}\ue001"

    def _figure(self, name: str) -> Callable[[Callable[[str], str]], str]:
        self.figures.append(name)
        return lambda figure_html: figure_html(name)

    def _stage(self, name: str, *, caller: Callable[[], str]) -> str:
        """For `{% call stage(...) %}`, whose body is the text that the figure stays beside."""
        self.figures.append(name)
        self._stage_now = stage = staging.Stage(name)
        self.staged.add(name)
        text = caller()
        start = self._hold(lambda figure_html: stage.opening(figure_html(name)))
        return f"\n\n{start}\n\n{text}\n\n{self._hold(staging.CLOSING)}\n\n"

    def _prompt(self, figure: str, text: str, /, **changes: object) -> Html:
        """A button that sets `figure` to its defaults with `changes`."""
        self.prompts.append((figure, changes))
        return tag(
            "button", text, type="button", data_try=figure, data_changes=changes_json(changes)
        )

    def _readout(self, figure: str, name: str, /, **changes: object) -> str:
        """What the figure shows under `name` with these settings."""
        view = checked_view(figure, changes, self._vocabulary)
        return {each.name: each.value for each in view.readouts}[name]

    def _picture(self, figure: str, index: int = 0, **changes: object) -> Html:
        """One picture of a figure with these settings, standing still."""
        return thumbnail(checked_view(figure, changes, self._vocabulary), index)

    def _cell(self, name: str) -> Html:
        self.cells.append(name)
        return cell(name)

    def _question(
        self,
        name: str,
        figure: str,
        changes: Changes,
        *,
        ask: str,
        choices: Sequence[str],
        answer: int,
        caller: Callable[[], str],
    ) -> str:
        """For `{% call question(...) %}`, whose body explains the answer."""
        self.prompts.append((figure, changes))
        explanation = caller()

        def html(figure_html: Callable[[str], str]) -> Html:
            body = self._released(explanation, figure_html)
            return question_html(name, ask, choices, answer, body, figure, changes)

        return f"\n\n{self._hold(html)}\n\n"

    def _term(self, term: str, shown: str = "") -> Html:
        """A word that opens its entry in the glossary."""
        id_ = f"term-{len(self._held)}"
        return join(
            [
                tag("button", shown or term, type="button", class_="term", popovertarget=id_),
                tag("span", tag("b", term), " ", self._glossary[term], id=id_, popover=True),
            ]
        )


def _facts(name: str, vocabulary: Vocabulary) -> dict[str, Any]:
    module = f"highdims.publish.facts.{name}"
    return import_module(module).facts(vocabulary) if find_spec(module) else {}
