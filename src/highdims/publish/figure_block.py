"""A figure as a page holds it before Python has loaded."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from highdims.base.errors import InputError
from highdims.figures.kit.answer import message
from highdims.figures.kit.controls import Control, Files, Slider
from highdims.figures.kit.markup import markup
from highdims.figures.kit.settings import controls_of, opening, parse
from highdims.figures.kit.view import Changes, View
from highdims.publish.stills import stills, thumbnail
from highdims.publish.templates import render
from highdims.readers.words import SHIPPED, Vocabulary
from highdims.registry import figure_named, view_of

Add = Callable[[str, bytes], str]
"""Keeps a file of that name and content for the page, and gives its address."""


def checked_view(name: str, changes: Changes, vocabulary: Vocabulary = SHIPPED) -> View:
    """As `view_of`, but a bad setting stops the build, for no reader should see its note."""
    texts = {field: str(value) for field, value in changes.items()}
    for note in parse(figure_named(name).settings, texts, vocabulary)[1]:
        raise InputError(f"A prepared state of the figure “{name}” is wrong. {note}")
    return view_of(name, texts, vocabulary=vocabulary)


class FigureBlock:
    """`prompted` are the states that lessons set, to prerender beside the figure's own."""

    def __init__(
        self, name: str, prompted: Iterable[Changes], add: Add, vocabulary: Vocabulary
    ) -> None:
        self.name, self.figure = name, figure_named(name)
        view = view_of(name, {}, vocabulary=vocabulary)
        self._controls = controls_of(opening(self.figure.settings, vocabulary))
        self._needs = self.figure.first_files(vocabulary)
        self._reads = self.figure.all_files(vocabulary)
        self._body = markup(name, view, view.settings, stills(view))
        self.thumbnail = thumbnail(view, 0)
        self._scene = message(name, view)["scene"]
        script = _states_script(name, [{}, *self.figure.states(vocabulary), *prompted], vocabulary)
        self._states = add(f"{name}.js", script.encode())

    def html(self, root: str, main: bool, pinned: bool = False) -> str:
        """The main figure of a page has plain keys in the address; the others, `name.key`."""
        prefix = "" if main else f"{self.name}."
        config = {
            "name": self.name,
            "title": self.figure.title,
            "main": main,
            "stateful": self.figure.state is not None,
            "fields": {name: _field(name, each, prefix) for name, each in self._controls.items()},
            "ofWords": self.figure.word_settings,
            "needs": self._needs,
            "reads": self._reads,
            "states": root + self._states,
            "scene": self._scene,
            "embed": f"{root}embed/{self.name}.html",
        }
        return render(
            "figure.html", figure=self.figure, body=self._body, config=config, pinned=pinned
        )


def _field(name: str, control: Control, prefix: str) -> dict[str, Any]:
    key = name if control.traits.get("shared") else prefix + name
    return {
        "key": None if control.once or control.traits.get("private") else key,
        "default": control.format(control.default),
        "camera": control.traits.get("camera", False),
        "once": control.once,
        "own": control.traits.get("own"),
        "files": control.size if isinstance(control, Files) else None,
        "range": (control.low, control.high) if isinstance(control, Slider) else None,
    }


def _states_script(name: str, states: Iterable[Changes], vocabulary: Vocabulary) -> str:
    """A script, not JSON, because a page opened from file:// can load nothing else."""
    answers: dict[str, Any] = {}
    dots = ""
    for changes in states:
        texts = {field: str(value) for field, value in sorted(changes.items())}
        if repr(texts) not in answers:
            view = checked_view(name, texts, vocabulary)
            answers[repr(texts)] = (texts, message(name, view, dots))
            dots = view.scene.dots.key if view.scene else dots
    data = json.dumps(list(answers.values()), allow_nan=False, separators=(",", ":"))
    return f"(window.prerendered ??= {{}})[{json.dumps(name)}] = {data};"
