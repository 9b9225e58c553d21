"""What the reader has chosen in the findings' tabs."""

from dataclasses import dataclass

from highdims.explorer.sources import Given


@dataclass(frozen=True)
class Findings:
    """`pair_by` names the second embedding's key, or is "" for the order. None leaves it open."""

    regions_named: bool = True
    second: Given | None = None
    second_name: str = ""
    pair_by: str | None = None
    second_drawn: bool = True
