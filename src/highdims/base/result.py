"""What every result of the maths can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from highdims.base.space import Integers, Space


class Result:
    # Charts stand above the maths, so the package's top, which knows both, supplies this.
    plotter: ClassVar[Callable[["Result", Any], Any]]

    def plot(self, color: str | Sequence[object] | None = None) -> Any:
        """This result as a `plotly.graph_objects.Figure`.

        A picture of points takes a `color`: the name of a metadata column, or a value for each.
        """
        return Result.plotter(self, color)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Labelled(Result):
    """A result about rows. If they came from a `Space`, it keeps what that says of each."""

    labels: Sequence[str] | None = None
    metadata: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def labelled_by(self, vectors: object, rows: Integers | None = None) -> Self:
        """`rows` are those that the result lists, in its order, if it does not list all."""
        if not isinstance(vectors, Space):
            return self

        def own(column: Sequence[str]) -> Sequence[str]:
            return column if rows is None else [column[row] for row in rows.tolist()]

        metadata = {name: own(column) for name, column in vectors.metadata.items()}
        return replace(self, labels=own(vectors.labels), metadata=metadata)
