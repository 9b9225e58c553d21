"""What is known of a sentence model without running it."""

import json
from typing import Literal, NamedTuple


class Model(NamedTuple):
    name: str
    id: str  # vectors can be compared only if they have the same one as their `Space.model`
    dimensions: int
    limit: int  # the most tokens that it reads, its own marks included
    marks: tuple[int, int]  # how many tokens of its own it puts before and after a text
    unknown: int | None  # the token for what it has no other for
    scripts: tuple[str, ...]  # those that it reads, as Unicode's names of letters begin
    pooling: Literal["mean", "first"]
    steady: bool = True  # whether a text has the same vector in any batch

    def cannot_read(self, what: str) -> str:
        latin = self.scripts == ("LATIN",)
        known = "the Latin alphabet" if latin else "the scripts that it was trained on"
        return f"The model cannot read {what}. It knows only words in {known}."

    def to_json(self) -> str:
        return json.dumps(self._asdict())


def model_from_json(text: str) -> Model:
    fields = json.loads(text)
    return Model(**fields | {name: tuple(fields[name]) for name in ("marks", "scripts")})


STANDARD = Model("all-MiniLM-L6-v2", "all-MiniLM-L6-v2", 384, 256, (1, 1), 100, ("LATIN",), "mean")
"""The model that made the shipped words."""
