"""A reader's question as a page asks it: the file's first rows, their roles, and the answers.

It keeps no state. Pressing a role asks again with that role changed, from the first rows alone.
"""

from collections.abc import Callable
from dataclasses import replace

from highdims.figures.kit.markup import button_markup, grid_markup
from highdims.figures.kit.model_offer import offer_markup
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.tags import Html, tag
from highdims.figures.kit.view import Button, Changes, Grid, ModelOffer, Refusal
from highdims.readers.choices import Choices, ModelQuestion, Preview, Question, Role

_AT_EACH_END = 6
_LETTERS = 18


def asking(
    question: Question, choices: Choices, changes: Callable[[Choices], Changes], control: str = ""
) -> Refusal:
    """`choices` led to the `question`. `changes` are what a button sets to read the file anew."""
    if isinstance(question, ModelQuestion):
        [answer] = question.answers
        offer = ModelOffer(answer.text, then=changes(answer.added_to(choices)))
        return Refusal(question.doubt, control, offer_markup("question", offer))
    answers = [
        Button(answer.text, changes(answer.added_to(choices))) for answer in question.answers
    ]
    proposed = question.answers[0].added_to(choices)
    table = _table(question.preview, proposed, changes) if question.preview.names else None
    buttons = tag("div", map(button_markup, answers), class_="control buttons")
    return Refusal(question.doubt, control, tag("div", table, buttons, class_="preview"))


def _table(preview: Preview, proposed: Choices, changes: Callable[[Choices], Changes]) -> Html:
    places = _shown(preview)
    is_changeable = not {"dimension", "counts"}.isdisjoint(preview.roles)

    def role(place: int) -> str | Button:
        other = _with_next_role(preview, place, proposed) if is_changeable else None
        return Button(preview.roles[place], changes(other)) if other else preview.roles[place]

    title = "The first rows." + " Press a role to change it." * is_changeable
    if len(places) < len(preview.names):
        title += f" {len(places)} of {len(preview.names):,} columns are shown."
    rows = [
        [str(number), *(shortened(row[place], _LETTERS) for place in places)]
        for number, row in enumerate(preview.rows, 1)
    ]
    header = ["", *(shortened(preview.names[place], _LETTERS) for place in places)]
    return grid_markup(Grid(title, header, [["Role", *map(role, places)], *rows]))


def _shown(preview: Preview) -> list[int]:
    """Of a wide table, both ends, and whatever lies between that has another role than most."""
    count, usual = len(preview.names), preview.roles[len(preview.roles) // 2]
    odd = [place for place, role in enumerate(preview.roles) if role != usual][: 4 * _AT_EACH_END]
    return sorted({*range(count)[:_AT_EACH_END], *range(count)[-_AT_EACH_END:], *odd})


def _with_next_role(preview: Preview, place: int, proposed: Choices) -> Choices | None:
    """None if the column can have no other role."""
    name, kind, role = preview.names[place], preview.kinds[place], preview.roles[place]
    is_table = "counts" in preview.roles
    measured: Role = "counts" if is_table else "dimension"
    turns: list[Role] = ["row names", "unused"] if is_table else ["metadata", "label"]
    turns = ["unused"] if kind == "vector" else turns
    turns += [measured] * (kind == "number" or (kind == "vector" and not is_table))
    new = turns[(turns.index(role) + 1) % len(turns)] if role in turns else turns[0]

    def having(wanted: Role) -> list[str]:
        others = zip(preview.names, preview.kinds, preview.roles, strict=True)
        if wanted == new != measured:
            return [name]
        # A column of whole vectors stands alone.
        return [
            each
            for each, its_kind, its_role in others
            if (new if each == name else its_role) == wanted
            and (each == name or new != wanted or "vector" not in (kind, its_kind))
        ]

    if not (numbers := having(measured)):
        return None
    if not is_table:
        label = "".join(having("label"))
        return replace(
            proposed, dimensions=numbers, label_column=label, metadata=None, preview=True
        )
    rows = "".join(having("row names"))
    across = "".join(having("column names")) if rows and len(numbers) == 1 else ""
    return replace(proposed, counts=numbers, row_names=rows, column_names=across, preview=True)
