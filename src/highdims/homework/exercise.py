"""An exercise is a function from dice to a task. A seed chooses among its numbered variants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from highdims.figures.kit.controls import Slider
from highdims.figures.kit.figure import WORDS
from highdims.figures.kit.settings import controls_of, parse
from highdims.figures.kit.view import Changes, View
from highdims.homework.dice import Dice, Unfit, plain_seed, require
from highdims.homework.goals import InFigure, Number, Verdict
from highdims.readers.words import Vocabulary
from highdims.registry import figure_named, view_of

VARIANTS = 10_000
# Words suit an exercise if so many variants show it. That bounds a build's work, and a student's.
_SAMPLE, _PATIENCE = 16, 60


class Task(NamedTuple):
    """One student's numbers. `why` is told once it is solved, and in the key."""

    ask: str
    start: Changes
    goal: InFigure | Number
    hints: Sequence[str]
    why: str
    controls: Sequence[str] = ()  # the settings that are the student's; "buttons" shows those
    held: Sequence[str] = ()  # settings that a drag can change, but that must stay
    hidden: Sequence[str] = ()  # parts, as `reveal` names them, or "data" or "caption"

    @property
    def watched(self) -> list[str]:
        return [*self.controls, *self.held]


def as_texts(changes: Changes) -> dict[str, str]:
    return {name: str(each) for name, each in changes.items()}


class Bench(NamedTuple):
    """A figure, with a course's words."""

    figure: str
    vocabulary: Vocabulary

    def see(self, start: Changes, /, **changes: object) -> View:
        return view_of(self.figure, as_texts({**start, **changes}), vocabulary=self.vocabulary)

    def settings(self, start: Changes) -> Any:
        """As `see(start).settings`, with nothing drawn."""
        return parse(figure_named(self.figure).settings, as_texts(start), self.vocabulary)[0]

    def groups(self, dice: Dice, most: int = 3) -> tuple[str, ...]:
        """Some of the groups, in their order."""
        names = list(self.vocabulary.groups)
        return tuple(sorted(dice.some(names, min(most, len(names))), key=names.index))


Pose = Callable[[Dice, Bench], Task]


class Exercise(NamedTuple):
    name: str  # in links, course files and records, so it never changes
    title: str
    figure: str
    idea: str  # for the teacher who picks: what the student does, and learns
    pose: Pose

    @property
    def has_words(self) -> bool:
        return WORDS in figure_named(self.figure).folders

    def task(self, seed: str, vocabulary: Vocabulary) -> Task:
        first = Dice(f"{self.name} for {plain_seed(seed)}").whole(0, VARIANTS - 1)
        # Whatever the seed, this ends among the variants that `suits` has found sound.
        numbers = [*range(first, first + _PATIENCE), *range(_SAMPLE)]
        return next(self._sound(numbers, vocabulary))

    def suits(self, vocabulary: Vocabulary) -> bool:
        """Whether these words give it variants that one answer does not solve."""
        tasks = self._sound(range(_SAMPLE), vocabulary)
        first = next(tasks, None)
        return bool(first and any(not self.solves(first, each, vocabulary) for each in tasks))

    def solves(self, answered: Task, other: Task, vocabulary: Vocabulary) -> bool:
        """Whether the answer to one task would do for another."""
        goal = answered.goal
        typed = goal.written(goal.answer) if isinstance(goal, Number) else ""
        settings = goal.solution if isinstance(goal, InFigure) else {}
        return self.judge(other, settings, typed, vocabulary).right

    def judge(
        self, task: Task, settings: Mapping[str, object], typed: str, vocabulary: Vocabulary
    ) -> Verdict:
        """Of the figure's `settings`, only those count that the task leaves to the student."""
        if isinstance(task.goal, Number):
            return task.goal.judge(typed)
        own = {name: each for name, each in settings.items() if name in task.watched}
        bench = Bench(self.figure, vocabulary)
        view = bench.see({**task.start, **own})
        for name in task.held:
            if getattr(view.settings, name) != getattr(bench.settings(task.start), name):
                label = controls_of(view.settings)[name].label
                return Verdict(False, f"“{label}” must stay as it was. “Start again” puts it back.")
        return task.goal.judge(view)

    def sliders(self, task: Task, settings: Mapping[str, object], vocabulary: Vocabulary) -> str:
        """Where the student has put them, which a verdict need not say, but a teacher will ask."""
        if isinstance(task.goal, Number):
            return ""
        taken = Bench(self.figure, vocabulary).settings({**task.start, **settings})
        return ", ".join(
            f"{control.label}: {getattr(taken, name):g}{control.unit}".replace("-", "−")
            for name, control in controls_of(taken).items()
            if name in task.controls
            and isinstance(control, Slider)
            and "hidden" not in control.traits
        )

    def _sound(self, numbers: Sequence[int], vocabulary: Vocabulary) -> Iterator[Task]:
        return filter(None, (_variant(self, number, vocabulary) for number in numbers))


@lru_cache(256)
def _variant(exercise: Exercise, number: int, vocabulary: Vocabulary) -> Task | None:
    with suppress(Unfit):
        task = exercise.pose(Dice(f"{exercise.name} {number}"), Bench(exercise.figure, vocabulary))
        if isinstance(task.goal, InFigure):
            require(exercise.solves(task, task, vocabulary))
            require(not exercise.judge(task, {}, "", vocabulary).right)
        else:
            require(not any(map(task.goal.accepts, task.goal.slips)))
        return task
    return None


class Exercises(list[Exercise]):
    """A lesson's exercises."""

    def add(self, name: str, title: str, figure: str, idea: str) -> Callable[[Pose], None]:
        return lambda pose: self.append(Exercise(name, title, figure, idea, pose))
