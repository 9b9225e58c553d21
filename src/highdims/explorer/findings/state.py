"""What the reader has chosen in the findings' tabs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Findings:
    pass
