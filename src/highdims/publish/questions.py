"""Predict-then-check questions. Each lesson's are in site/lessons/questions/NAME.md."""

from collections.abc import Sequence
from math import floor, log

from highdims.base.errors import InputError
from highdims.figures.kit.markup import changes_json
from highdims.figures.kit.numbers import number
from highdims.figures.kit.tags import Html
from highdims.figures.kit.view import Changes
from highdims.publish.output import digest
from highdims.publish.templates import render

# What each choice comes to. The page strings the marks together and looks them up in the scores.
_RIGHT = {"result": "right", "verdict": "You predicted it.", "mark": "✓"}
_WRONG = {"result": "wrong", "verdict": "Not what you predicted.", "mark": ""}


def question_html(
    name: str,
    ask: str,
    choices: Sequence[str],
    answer: int,
    explanation: Html,
    figure: str,
    changes: Changes,
) -> Html:
    """`answer` is an index into `choices`. Checking sets `figure`, as a prompt does."""
    if not 0 <= answer < len(choices) or len(set(choices)) < len(choices):
        raise InputError(f"The question “{name}” needs distinct choices, one of them right.")
    # Some learning systems allow only letters, digits and _ in the key.
    # A saved answer holds for as long as this stays the same, whatever else a new upload changes.
    # Records of 0.1.0 go by the name alone: a question whose choices change needs a new one.
    version = digest(repr((ask, list(choices), answer)).encode())[:8]
    return Html(
        render(
            "question.html",
            key=f"{name}_{version}",
            ask=ask,
            choices=choices,
            answer=answer,
            outcomes=[_RIGHT if index == answer else _WRONG for index in range(len(choices))],
            explanation=explanation,
            figure=figure,
            changes=changes_json(changes),
        )
    )


def questions_html(questions: str) -> Html:
    """A lesson's section of questions, with the score for every number of right answers."""
    count = questions.count(' data-question="')
    scores = {
        _RIGHT["mark"] * right: {
            "percent": floor(100 * right / (count or 1) + 0.5),
            "sentence": f"You predicted {right} of {count}.",
        }
        for right in range(count + 1)
    }
    return Html(render("questions.html", questions=questions, scores=scores))


def change(before: str, after: str) -> int:
    """An index into the choices lower, the same, higher."""
    return 1 + (number(after) > number(before)) - (number(after) < number(before))


def closest(value: float, guesses: Sequence[float]) -> int:
    """The index of the guess that is off by the smallest factor."""
    return min(range(len(guesses)), key=lambda index: abs(log(value / guesses[index])))


HELPERS = {"number": number, "change": change, "closest": closest}
