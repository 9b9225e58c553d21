"""What an exercise asks for, and what it says of an attempt."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from highdims.figures.kit.numbers import number, percent
from highdims.figures.kit.view import Changes, View
from highdims.homework.typed import readings


class Verdict(NamedTuple):
    """`said` tells what the attempt came to and, if it is not `right`, how far off that is."""

    right: bool
    said: str


def shown(view: View, readout: str) -> str:
    return {each.name: each.value for each in view.readouts}[readout]


def value(view: View, readout: str) -> float:
    """The number as the student sees it: 7.0 for ±7.0%."""
    return number(shown(view, readout))


class InFigure(NamedTuple):
    """`solution` is one way to satisfy `judge`, and `told` says it in words."""

    solution: Changes
    told: str
    judge: Callable[[View], Verdict]


class Band(NamedTuple):
    """The values that a readout may have, as it writes them."""

    low: float
    high: float
    decimals: int
    unit: str = ""

    @classmethod
    def around(cls, middle: float, slack: float, decimals: int, unit: str = "") -> "Band":
        slack = max(slack, 10**-decimals)
        return cls(round(middle - slack, decimals), round(middle + slack, decimals), decimals, unit)

    def written(self, amount: float) -> str:
        return f"{amount:,.{self.decimals}f}{self.unit}".replace("-", "−")

    def __str__(self) -> str:
        return f"between {self.written(self.low)} and {self.written(self.high)}"

    def judged(self, what: str, amount: float, written: str = "") -> Verdict:
        amount = round(amount, self.decimals)
        said = f"{what} is {written or self.written(amount)}"
        if self.low <= amount <= self.high:
            return Verdict(True, f"{said}.")
        gap = max(self.low - amount, amount - self.high)
        bare = self._replace(unit={"%": " points", "×": ""}.get(self.unit, self.unit))
        how_far = "far" if gap > 2 * abs(self.high) else bare.written(gap)
        side = "below" if amount < self.low else "above"
        return Verdict(False, f"{said}, which is {how_far} {side} what is asked.")

    def of(self, readout: str, what: str) -> Callable[[View], Verdict]:
        return lambda view: self.judged(what, value(view, readout), shown(view, readout))


class Number(NamedTuple):
    """A typed answer, right within `slack` either way. With `unit` "%" both are fractions.

    `slips` are the results of likely mistakes, each with what to say of it.
    """

    answer: float
    slack: float
    unit: str = ""
    slips: Mapping[float, str] = MappingProxyType({})
    relative: bool = False  # `slack` is a share of the answer

    def written(self, amount: float, digits: int = 6) -> str:
        rounded = Decimal(f"{amount * (100 if self.unit == '%' else 1):z.{digits}g}")
        unit = " " + self.unit.removesuffix("s" * (rounded == 1)) if self.unit.isalpha() else ""
        form = ",f" if abs(rounded.adjusted()) < 12 else "e"
        return f"{rounded:{form}}{unit or self.unit}".replace("-", "−")

    @property
    def told(self) -> str:
        if not self.slack:
            return self.written(self.answer)
        ends = (self.answer + side * self._slack_at(self.answer) for side in (-1, 1))
        bare = self._replace(unit="") if self.unit.isalpha() else self
        accepted = " to ".join(bare.written(end, 3) for end in ends)
        return f"{self.written(self.answer, 3)} (accept {accepted})"

    @property
    def precision(self) -> str:
        """How close is close enough, in words that do not give the answer away."""
        if not self.slack:
            return "Give the exact number."
        if self.relative:
            return f"Come within {percent(self.slack, 0)} of the answer."
        return f"Come within {self.written(self.slack).replace('%', ' percentage points')}."

    def judge(self, typed: str) -> Verdict:
        """Readings of one text differ a hundredfold at least, so none is right by luck."""
        meant = readings(typed, self.unit)
        given = min(meant, key=self._factor)
        written = self.written(given)
        if self.accepts(given):
            return Verdict(True, f"{written}.")
        slips = [text for slip, text in self.slips.items() if self._is_near(given, slip)]
        others = [self.written(each) for each in meant if each != given]
        aside = [f"“{typed.strip()}” can also mean {each}, which is not right." for each in others]
        return Verdict(False, " ".join([f"{written} {self._miss(given)}.", *slips[:1], *aside[:1]]))

    def accepts(self, given: float) -> bool:
        return self._is_near(given, self.answer)

    def _slack_at(self, mark: float) -> float:
        return self.slack * (abs(mark) if self.relative else 1)

    def _is_near(self, given: float, mark: float) -> bool:
        return abs(given - mark) <= self._slack_at(mark) + 1e-9 * abs(mark)

    def _factor(self, given: float) -> float:
        small, large = sorted([abs(given), abs(self.answer)])
        return large / small if small else math.inf

    def _miss(self, given: float) -> str:
        if given * self.answer < 0:
            return "has the wrong sign"
        side = "is too low" if given < self.answer else "is too high"
        how_far = next(words for least, words in _HOW_FAR if self._factor(given) >= least)
        return f"{side}, {how_far}" if given and self.answer else side


# By the factor. It is coarse, or one wrong answer would tell the right one.
_HOW_FAR = (
    (10, "by a factor of 10 or more"),
    (2, "by a factor of 2 or more"),
    (1.2, "but by less than a factor of 2"),
    (1, "but close"),
)


def about(
    answer: float, share: float, unit: str = "", slips: Mapping[float, str] | None = None
) -> Number:
    """Right within a `share` of the answer."""
    return Number(answer, share, unit, slips or {}, relative=True)


def any_of(answers: Iterable[str]) -> str:
    return " or ".join(f"“{each}”" for each in answers)
