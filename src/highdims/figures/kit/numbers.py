"""How numbers, names and lists are written in readouts and sentences."""

import re
from collections.abc import Sequence
from unicodedata import normalize


def percent(fraction: float, decimals: int = 1) -> str:
    return f"{fraction:.{decimals}%}"


def spread(fraction: float) -> str:
    return "±" + percent(fraction, 1 if fraction >= 0.01 else 2)


def times(ratio: float) -> str:
    """Fewer decimals as the ratio grows: 1.35×, 2.9×, 48×."""
    return f"{ratio:,.{2 if ratio < 2 else 1 if ratio < 10 else 0}f}×"


def signed(number: float, decimals: int = 2) -> str:
    return f"{number:z.{decimals}f}".replace("-", "−")


def number(readout: str) -> float:
    """The first number in a readout, so that an answer agrees with what the student sees."""
    plain = normalize("NFKC", readout).replace(",", "").replace("−", "-").replace("×10", "e")
    return float(re.findall(r"-?[\d.]+(?:e-?\d+)?", plain)[0])


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "none"
