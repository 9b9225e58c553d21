"""A second embedding of the same items: reading it, matching its rows, and drawing it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work, finish
from highdims.explorer import sources
from highdims.explorer.findings.state import Findings
from highdims.explorer.forming import Recipe
from highdims.explorer.shown import Shown
from highdims.explorer.sources import Given
from highdims.explorer.subset import Subset
from highdims.explorer.work import Task
from highdims.figures.kit.preview import asking
from highdims.figures.kit.view import Changes, Refusal
from highdims.maths.maps import mapping
from highdims.readers.choices import Choices, Question, from_text
from highdims.readers.pairing import Paired, pair
from highdims.readers.vectors import Opened, open_vectors

READ = "read:"
"""In the setting `finding`, comes before how to take the files."""


def added(paths: Sequence[str], finding: str, shown: Shown) -> Work[Findings]:
    """With these files as the second embedding. Only a doubt about its rows' order can wait."""
    how = from_text(finding.removeprefix(READ) if finding.startswith(READ) else "")

    def again(choices: Choices) -> Changes:
        return {"second": "\n".join(paths), "finding": READ + choices.as_text()}

    given = yield from sources.given(paths, how)
    name = given.ordered[0].name
    findings = replace(shown.workspace.findings, second=given, second_name=name, pair_by=None)
    try:
        opened = yield from shown.reading.seconds.worked(given, open_vectors(paths, how))
    except Question as question:
        raise asking(question, how, again, "second") from None
    except InputError as error:
        raise Refusal(str(error), "second") from None
    found = _paired(shown.names.opened, opened, findings)
    if isinstance(found, InputError) and not isinstance(found, Question):
        raise Refusal(str(found), "second")
    return findings


def pairing(shown: Shown) -> Task[Paired | InputError]:
    """The second embedding in the order of the first, or why that cannot be told."""
    reading, findings, first = shown.reading, shown.workspace.findings, shown.names.opened
    assert findings.second
    key = findings.second, findings.pair_by, shown.names
    held = reading.seconds.find(findings.second)
    task: Task[Paired | InputError] = reading.pairings.get(
        key, lambda: Task(_pairing(first, held, findings))
    )
    return task


def to_save(shown: Shown) -> Floats:
    task = pairing(shown)
    finish(task.completing())
    if not isinstance(task.result, Paired):
        raise InputError("The second embedding is not matched yet. Settle that, or remove it.")
    return task.result.vectors


def _pairing(first: Opened, held: Opened | None, findings: Findings) -> Work[Paired | InputError]:
    """After Undo, or in a saved workspace, the files have yet to be read."""
    try:
        return _paired(first, held or (yield from _read(findings.second)), findings)
    except InputError as error:
        return error.with_traceback(None)


def _read(given: Given | None) -> Work[Opened]:
    assert given
    yield from sources.check_unchanged(given)
    return (yield from open_vectors(given.paths, given.choices))


def _paired(first: Opened, second: Opened, findings: Findings) -> Paired | InputError:
    try:
        return pair(first, second, findings.second_name, findings.pair_by)
    except InputError as error:
        return error.with_traceback(None)


def drawn(second: Subset, recipe: Recipe | None, like: Floats) -> Work[Floats]:
    """(n, 2), by the same method as the first, and turned to be as `like` it as can be."""
    if recipe:
        points = second.mapped(recipe.metric).vectors
        places = (yield from mapping(points, recipe.method, 2, recipe.seed)).coordinates
    else:
        places = np.zeros((len(second), 2))
        found = (yield from second.components()).coordinates[:, :2]
        places[:, : found.shape[1]] = found
    a, b = (each / (np.abs(each).max() or 1) for each in (places, like[:, :2]))
    left, _, right = np.linalg.svd((a - a.mean(axis=0)).T @ b)
    turned: Floats = places @ left @ right
    return turned
