"""Long work is a generator: it yields its progress after each short step, and returns its result.

Whoever drives it can show how far it is, do something else between two steps, or drop it.
"""

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache, wraps
from typing import NamedTuple, ParamSpec, TypeVar

Step = TypeVar("Step")
T = TypeVar("T")
P = ParamSpec("P")


class Progress(NamedTuple):
    task: str
    fraction: float


class Waiting(Progress):
    """The work is going on elsewhere, so the next step need not come at once."""


Work = Generator[Progress, None, T]


def finish(work: Generator[Step, None, T], tell: Callable[[Step], object] | None = None) -> T:
    """The result of `work`, done in one go."""
    while True:
        try:
            step = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        if tell:
            tell(step)


def slices(count: int, size: int) -> Iterator[slice]:
    """Slices of at most `size`, and at least one long, that cover `range(count)`."""
    size = max(1, size)
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def in_parts(task: str, count: int, size: int, do: Callable[[slice], T]) -> Work[list[T]]:
    """What `do` gives for each of the `slices`, a step for each."""
    results = []
    for part in slices(count, size):
        results.append(do(part))
        yield Progress(task, part.stop / count)
    return results


def remembered(
    size: int,
) -> Callable[[Callable[P, Generator[Step, None, T]]], Callable[P, Generator[Step, None, T]]]:
    """As `functools.lru_cache`, for work. What was dropped before its end starts afresh."""

    def decorate(
        start: Callable[P, Generator[Step, None, T]],
    ) -> Callable[P, Generator[Step, None, T]]:
        results: Callable[..., list[T]] = lru_cache(size)(lambda *_, **__: [])

        @wraps(start)
        def recall(*arguments: P.args, **options: P.kwargs) -> Generator[Step, None, T]:
            if not (result := results(*arguments, **options)):
                result.append((yield from start(*arguments, **options)))
            return result[0]

        return recall

    return decorate
