"""The tab of how small the vectors can go."""

from collections.abc import Sequence
from typing import Any

from highdims.explorer.findings import listing, measuring
from highdims.explorer.findings.listing import FindingTab, Listing, remark
from highdims.explorer.shown import Shown
from highdims.explorer.tab import Part
from highdims.explorer.work import Task
from highdims.figures.kit import charts
from highdims.figures.kit.finding_charts import sizes_chart, trial_name
from highdims.figures.kit.numbers import counted, percent
from highdims.figures.kit.view import Chart, Readout
from highdims.maths.compression import METHODS, Trial
from highdims.maths.sizes import ENOUGH, Sizes


class SizesTab(FindingTab):
    name, title = "sizes", "Size"

    def tasks(self, shown: Shown) -> Sequence[Task[Any]]:
        return [_task(shown)] if self.is_open(shown) and not _obstacle(shown) else []

    def parts(self, shown: Shown) -> Sequence[Part]:
        if obstacle := _obstacle(shown):
            return [obstacle]
        if not (found := _task(shown).result):
            return listing.waiting("Storing the vectors smaller, and searching again…")
        (trials,), ordered, best = self.listings(shown), _ordered(found), found.smallest(ENOUGH)
        taps = charts.tap(trials.selecting(ordered.index(trial)) for trial in found.trials)
        how = f"{trial_name(best)} keeps {percent(best.recall)}. " if best else ""
        return [
            Readout(
                "smallest-size",
                f"Smallest that keeps {percent(ENOUGH, 0)} of neighbors",
                counted(best.bytes, "byte") if best else "none",
                f"{how}In float32, a vector takes {found.full_bytes:,} bytes.",
            ),
            Chart("How small the vectors can go", sizes_chart(found, taps), name="sizes"),
            *trials.parts(),
            self.buttons(),
            *map(remark, measuring.on_sizes(found)),
        ]

    def listings(self, shown: Shown) -> Sequence[Listing]:
        if _obstacle(shown) or not (found := _task(shown).result):
            return []
        trials = _ordered(found)

        def entry(number: int) -> tuple[str, str]:
            trial = trials[number]
            return trial_name(trial), f"{percent(trial.recall)} in {counted(trial.bytes, 'byte')}"

        about = "Each selects the rows searched for that lose a true neighbor."
        return [
            Listing("trials", "Ways to store", about, [*map(found.losing, trials)], entry, False)
        ]

    def table(self, shown: Shown) -> Sequence[Sequence[object]]:
        found = _task(shown).result
        assert found
        lines = (
            [METHODS[each.method], each.numbers, each.bytes, each.recall, each.margin]
            for each in found.trials
        )
        return [["method", "numbers", "bytes", f"recall at {found.k}", "margin"], *lines]


def _obstacle(shown: Shown) -> str:
    is_one = shown.picture.portion.is_one_point
    return listing.obstacle(shown, needs_graph=False) or "All points are the same." * is_one


def _task(shown: Shown) -> Task[Sizes]:
    return listing.task_of(shown, "sizes", lambda: measuring.sizes(shown.picture.index))


def _ordered(found: Sizes) -> list[Trial]:
    return sorted(found.trials, key=lambda trial: -trial.recall)
