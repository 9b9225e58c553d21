"""What a typed answer may mean. People write 45%, 0,45, −3, 1/8, 3.7e-4 and 3,7·10⁻⁴."""

import math
import re
from contextlib import suppress
from unicodedata import normalize

from highdims.base.errors import InputError
from highdims.readers import numerals
from highdims.readers.wording import quoted

LONGEST = 60

_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_MINUSES = str.maketrans("−–—‐‑⁄", "-----/")
_ANSWER = re.compile(
    r"(?:about|approx\.?|ca\.?|[≈~=±]|\+/?-)?\s*"
    r"(?:(?P<top>[-+]?\s?[\d.,][\d.,'’ ]*?)(?:\s*/\s*(?P<bottom>[\d.,][\d.,'’ ]*?))?)"
    r"(?:\s*(?:e|[x×*·⋅]\s*10\s*(?:\^|\*\*))\s*\(?(?P<power>[-+]?\d{1,3})\)?)?"
    r"\s*(?P<unit>%|per ?cent|[x×°]|[a-z]{2,}(?: [a-z]+)*)?\.?"
)
# Any other word might change the number, as "million" does.
_PLAIN_UNITS = {"", "x", "×", "times", "°", "degrees"}


def readings(typed: str, unit: str = "") -> list[float]:
    """Each number that `typed` could mean, the likelier first. A percentage is a fraction.

    `unit` is what stands after the box: "%", or a word that may be typed too.
    """
    if not typed.strip():
        raise InputError("Type a number first.")
    raised = _RAISED.sub(lambda digits: "^" + digits[0], typed[: LONGEST + 1])
    # With a space before it, the 1½ that would become 11/2 is refused.
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", raised)
    text = normalize("NFKC", spaced).translate(_MINUSES).strip().lower()
    parts = len(typed) <= LONGEST and _ANSWER.fullmatch(text)
    if not parts or not (values := _values(parts)):
        raise InputError(
            f"{quoted(typed.strip())} is not one number. Type one such as 12, 0.45, 45% or 3.7e-4."
        )
    written = parts["unit"] or ""
    if written in ("%", "percent", "per cent"):
        return [value / 100 for value in values]
    if written not in _PLAIN_UNITS | {unit, unit.removesuffix("s")}:
        raise InputError(f"Leave out {quoted(written)}, and type the number in digits.")
    if unit != "%":
        return values
    return [value / 100 for value in values] + [value for value in values if 0 < abs(value) <= 1]


def _values(parts: re.Match[str]) -> list[float]:
    """By a decimal point and by a decimal comma: 1,250 can be read by both."""
    values = []
    top = re.sub(r"^([-+]) ", r"\1", parts["top"])
    for mark in ".,":
        with suppress(ValueError, ArithmeticError):
            value = numerals.number(top, mark) / numerals.number(parts["bottom"] or "1", mark)
            values.append(value * 10.0 ** int(parts["power"] or 0))
    return [value for value in dict.fromkeys(values) if math.isfinite(value)]
