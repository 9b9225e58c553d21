"""The HTML of the student's page. It sends `data-do` back when one of its buttons is pressed."""

from collections.abc import Sequence

from highdims.figures.kit.tags import Content, Html, join, tag
from highdims.homework.exercise import Exercise, Task
from highdims.homework.goals import Number, Verdict
from highdims.homework.record import Effort, Record

SUMMARY = "summary"  # the last step, so no exercise may have this name
_UNNAMED = {"data": ".data", "caption": "figcaption"}


def _button(label: Content, do: str, **attributes: object) -> Html:
    return tag("button", label, type="button", data_do=do, **attributes)


def steps(exercises: Sequence[Exercise], record: Record, current: str) -> Html:
    def step(name: str, label: str, title: str, solved: int = 0) -> Html:
        return _button(
            [label, " ✓" * solved],
            "open",
            value=name,
            title=title,
            aria_label=title + ", solved" * solved,
            aria_current="step" if name == current else None,
            class_="solved" if solved else None,
        )

    numbered = (
        step(e.name, str(n), f"{n}. {e.title}", bool(record.get(e.name, Effort()).solved))
        for n, e in enumerate(exercises, 1)
    )
    return join([numbered, step(SUMMARY, "Hand in", "Hand in")])


def asked(task: Task) -> str:
    return f"{task.ask} {task.goal.precision}" if isinstance(task.goal, Number) else task.ask


def question(number: int, exercise: Exercise, task: Task) -> Html:
    return join([tag("h2", f"{number}. {exercise.title}", tabindex=-1), tag("p", asked(task))])


def answer_row(task: Task) -> Html:
    if not isinstance(task.goal, Number):
        return join([_button("Check", "check", class_="main"), _button("Start again", "restart")])
    # A phone's number pad may have no minus sign, and only its own language's decimal mark.
    box = tag("input", id="typed", autocomplete="off", autocapitalize="off", enterkeyhint="go")
    return join(
        [
            tag("label", "Answer", for_="typed"),
            box,
            tag("span", task.goal.unit) if task.goal.unit else None,
            _button("Check", "check", class_="main"),
        ]
    )


def verdict_line(effort: Effort, verdict: Verdict | None) -> Html:
    """Of this attempt or, on coming back, of the one that solved it."""
    if not verdict and not effort.solved:
        return join("")
    right, said = verdict or (True, effort.said)
    opening = "Right." if verdict and right else "Solved." if right else "Not yet."
    stands = " You have solved this one already, and that stands." * (effort.solved and not right)
    return tag("p", tag("b", opening), f" {said}{stands}", class_="right" if right else "wrong")


def guidance(task: Task, effort: Effort, following: str) -> Html:
    """The hints taken, and the way on."""
    onward = _button(
        "Hand in" if following == SUMMARY else "Next" if effort.solved else "Skip for now",
        "open",
        value=following,
        class_="main" if effort.solved else None,
    )
    if effort.solved:
        return join([tag("p", task.why), tag("p", onward, class_="row")])
    hints = (
        tag("p", tag("b", f"Hint {number}."), " ", hint, class_="hint", tabindex=-1)
        for number, hint in enumerate(task.hints[: effort.hints], 1)
    )
    left = len(task.hints) - effort.hints
    more = _button("Another hint" if effort.hints else "Hint", "hint") if left > 0 else None
    return join([hints, tag("p", more, onward, class_="row")])


def figure_style(task: Task) -> str:
    """Leaves the figure with the task's controls, and without the parts that it hides."""
    own = ",".join(f'[data-control="{name}"]' for name in task.controls) or "html"
    parts = [_UNNAMED.get(name, f'[data-part="{name}"]') for name in task.hidden]
    unwanted = ",".join([f"[data-control]:not({own})", f".more:not(:has({own},.picks))", *parts])
    return f".homework figure :is({unwanted}) {{ display: none !important }}"
