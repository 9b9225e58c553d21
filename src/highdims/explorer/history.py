"""Undo and redo: earlier workspaces are only earlier values."""

from dataclasses import replace
from typing import NamedTuple

from highdims.explorer.workspace import Workspace

_MOST_STEPS = 100


class History(NamedTuple):
    """The nearest step is the last of each."""

    past: tuple[Workspace, ...] = ()
    future: tuple[Workspace, ...] = ()

    def noting(self, old: Workspace, new: Workspace) -> "History":
        """It ends with the vectors, for their memory is given back."""
        if not new.has_vectors_of(old):
            return History()
        if _as_looked_at(old, new) == new:
            return self
        return History((*self.past, old)[-_MOST_STEPS:])

    def undone(self, now: Workspace) -> tuple[Workspace, "History"]:
        if not self.past:
            return now, self
        return _returning(self.past[-1], now), History(self.past[:-1], (*self.future, now))

    def redone(self, now: Workspace) -> tuple[Workspace, "History"]:
        workspace, turned = History(self.future, self.past).undone(now)
        return workspace, History(turned.future, turned.past)


def _as_looked_at(workspace: Workspace, now: Workspace) -> Workspace:
    """Looking around is no step: turning, zooming, typing, sorting, opening a tab."""
    return replace(
        workspace,
        camera=now.camera,
        frame=now.frame,
        query=now.query,
        searched=now.searched,
        by_meaning=now.by_meaning,
        tab=now.tab,
        table=now.table,
        paused=now.paused,
    )


def _returning(step: Workspace, now: Workspace) -> Workspace:
    """The camera stays, unless it was aimed at another picture."""
    is_same = (step.picture, step.isolated) == (now.picture, now.isolated)
    return _as_looked_at(step, now) if is_same else step
