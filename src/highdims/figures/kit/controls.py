"""The kinds of setting. Each reads its value from an address and says what it allows."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import Any, Literal, TypedDict, Unpack

from highdims.base.errors import InputError

Options = Mapping[str, str]
"""A value as it stands in the address, and its label."""


class Traits(TypedDict, total=False):
    folded: bool  # its control is under "More"
    stated: bool  # though folded, its value is always told where controls are hidden or printed
    chips: bool  # a choice shows all its options at once; by default, if there are up to four
    hidden: bool  # it has no control: buttons and taps set it
    shared: bool  # the figures on one page have one value between them
    camera: bool  # the page applies it at once, and Python catches up
    private: bool  # it never stands in the address
    changes: tuple[str, ...]  # the only parts that it changes; a frame without them drops it too
    own: Literal["record", "data"]  # the reader's work, which prompts keep; data changes numbers


class Control:
    """One field of a figure's settings."""

    once = False  # an action: it holds for one answer and is then forgotten

    def __init__(self, label: str, default: Any, **traits: Unpack[Traits]) -> None:
        self.label, self.default, self.traits = label, default, traits

    @property
    def allowed(self) -> str:
        return "any text"

    def parse(self, text: str) -> Any:
        return text

    def format(self, value: Any) -> str:
        return str(value)

    def refusal(self, text: str) -> InputError:
        shown = text if len(text) <= 40 else text[:40] + "…"
        return InputError(f"{self.label} must be {self.allowed}, not “{shown}”.")


def setting(control: Control) -> Any:
    """A dataclass field that is set through `control`."""
    return field(default_factory=lambda: control.default, metadata={"control": control})


def word_setting(make: Callable[..., Control], **more: object) -> Any:
    """A field whose control is `make(vocabulary, **more)`: its default and options follow that."""
    return field(kw_only=True, metadata={"make": lambda vocabulary: make(vocabulary, **more)})


class Slider(Control):
    """A number from `low` to `high`; a whole one if `step` is an int."""

    def __init__(
        self,
        label: str,
        default: float,
        low: float,
        high: float,
        step: float = 1,
        unit: str = "",
        **traits: Unpack[Traits],
    ) -> None:
        super().__init__(label, default, **traits)
        self.low, self.high, self.step, self.unit = low, high, step, unit

    @property
    def allowed(self) -> str:
        kind = "a whole number" if isinstance(self.step, int) else "a number"
        return f"{kind} from {self.low:,} to {self.high:,}"

    def parse(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        whole = isinstance(self.step, int)
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            raise self.refusal(text)
        return int(number) if whole else number

    def format(self, value: float) -> str:
        return f"{value:.10g}"


class Stops(Slider):
    """A whole number on a slider that lands on `stops`, with a box for any number between."""

    def __init__(
        self, label: str, default: int, stops: Sequence[int], **traits: Unpack[Traits]
    ) -> None:
        super().__init__(label, default, stops[0], stops[-1], **traits)
        self.stops = stops


class Choice(Control):
    """One of `options`. With no options here, the view supplies them and the figure checks."""

    def __init__(
        self,
        label: str,
        default: Any,
        options: Options | None = None,
        **traits: Unpack[Traits],
    ) -> None:
        super().__init__(label, default, **traits)
        self.options = options or {}

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options) if self.options else "one of those listed"

    def parse(self, text: str) -> Any:
        return self._match(text, text) if self.options else text

    def _match(self, item: str, text: str) -> str:
        for value in self.options:
            if value.casefold() == item.strip().casefold():
                return value
        raise self.refusal(text)


class Toggles(Choice):
    """Any number of `options`, as a tuple; commas separate them in the address."""

    @property
    def allowed(self) -> str:
        return "any of " + ", ".join(self.options) if self.options else "a list with commas"

    def parse(self, text: str) -> tuple[str, ...]:
        items = [item.strip() for item in text.split(",") if item.strip()]
        if not self.options:
            return tuple(dict.fromkeys(items))
        chosen = {self._match(item, text) for item in items}
        return tuple(value for value in self.options if value in chosen)

    def format(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class Switch(Control):
    """On or off."""

    @property
    def allowed(self) -> str:
        return "on or off"

    def parse(self, text: str) -> bool:
        if text.lower() not in ("on", "off"):
            raise self.refusal(text)
        return text.lower() == "on"

    def format(self, value: bool) -> str:
        return "on" if value else "off"


class Action(Control):
    """Text that a button or a tap sends once. The figure answers by changing other settings."""

    once = True

    def __init__(self, label: str, **traits: Unpack[Traits]) -> None:
        super().__init__(label, "", **traits)


class Entry(Action):
    """A text box with a button. While typing, its text goes to the action named `typing`.

    A box of one line joins pasted lines with `separator`, where a browser would put a space.
    """

    def __init__(
        self,
        label: str,
        verb: str,
        typing: str = "",
        lines: int = 1,
        separator: str = "",
        **traits: Unpack[Traits],
    ) -> None:
        super().__init__(label, **traits)
        self.verb, self.typing, self.lines, self.separator = verb, typing, lines, separator


class Files(Control):
    """The user's own files, as a tuple of paths that the readers can open.

    A "large" choice gets an engine of its own, so that cancelling or failing loses nothing and
    the memory of the data before it is given back.
    """

    several = False  # whether a small choice, too, may be of more than one file

    def __init__(
        self, label: str, size: Literal["small", "large"] = "small", **traits: Unpack[Traits]
    ) -> None:
        traits["private"] = True
        super().__init__(label, (), **traits)
        self.size = size

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(text.split("\n")) if text else ()

    def format(self, value: tuple[str, ...]) -> str:
        return "\n".join(value)
