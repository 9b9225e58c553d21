"""What a student has done, as the page keeps it, and as they hand it in."""

from collections.abc import Iterator, Mapping, Sequence
from math import floor
from typing import NamedTuple

from highdims.figures.kit.numbers import counted, ordinal
from highdims.homework.exercise import Exercise
from highdims.homework.goals import Verdict


class Effort(NamedTuple):
    """On one exercise. Once it is solved, nothing more is counted."""

    solved: int = 0
    tries: int = 0
    hints: int = 0
    said: str = ""  # what the last attempt came to

    def after(self, verdict: Verdict, sliders: str) -> "Effort":
        if self.solved:
            return self
        said = verdict.said + f" ({sliders})" * bool(sliders)
        return Effort(int(verdict.right), self.tries + 1, self.hints, said)

    def hinted(self, most: int) -> "Effort":
        return self if self.solved else self._replace(hints=min(self.hints + 1, most))

    @property
    def status(self) -> str:
        hints = f", with {counted(self.hints, 'hint')}" * bool(self.hints)
        if self.solved:
            return f"solved at the {ordinal(self.tries)} try{hints}"
        tries = "1 try" if self.tries == 1 else f"{self.tries} tries"
        return f"not solved after {tries}{hints}" if self.tries else f"not tried{hints}"


Record = Mapping[str, Effort]


def read_record(kept: object) -> dict[str, Effort]:
    """From the browser's storage or a learning system's. What has another form is passed over."""
    kinds = [type(field) for field in Effort()]
    return {
        name: Effort(*fields)
        for name, fields in (kept.items() if isinstance(kept, dict) else ())
        if isinstance(fields, list)
        and [type(field) for field in fields] in (kinds, kinds[:-1])
        and min(fields[:3]) >= 0
    }


def solved(exercises: Sequence[Exercise], record: Record) -> int:
    return sum(bool(record.get(each.name, Effort()).solved) for each in exercises)


def score(exercises: Sequence[Exercise], record: Record) -> int:
    """The percentage solved, whatever tries and hints it took."""
    return floor(100 * solved(exercises, record) / len(exercises) + 0.5)


def summary(exercises: Sequence[Exercise], record: Record, heading: Sequence[str]) -> str:
    def lines() -> Iterator[str]:
        yield from heading
        yield f"Solved: {solved(exercises, record)} of {len(exercises)}"
        for number, exercise in enumerate(exercises, 1):
            effort = record.get(exercise.name, Effort())
            yield f"\n{number}. {exercise.title} ({effort.status})"
            if effort.said:
                yield f"   {'Answer' if effort.solved else 'Last try'}: {effort.said}"

    return "\n".join(lines())
