"""The tab of duplicates, outliers, hubs and doubtful classes."""

from collections.abc import Iterator, Sequence
from typing import Any

from highdims.base.space import Integers
from highdims.base.work import Work
from highdims.explorer.findings import listing, measuring
from highdims.explorer.findings.listing import FindingTab, Listing, remark
from highdims.explorer.shown import Shown
from highdims.explorer.tab import Part
from highdims.explorer.work import Task
from highdims.figures.kit.numbers import counted, listed, percent, shortened, times
from highdims.maths.audit import Audit, auditing
from highdims.maths.distinct import Distinct
from highdims.maths.hubs import HUB


class AuditTab(FindingTab):
    name, title = "audit", "Audit"

    def tasks(self, shown: Shown) -> Sequence[Task[Any]]:
        return [_task(shown)] if self.is_open(shown) and not listing.obstacle(shown) else []

    def parts(self, shown: Shown) -> Sequence[Part]:
        if obstacle := listing.obstacle(shown):
            return [obstacle]
        if not (found := _task(shown).result):
            return listing.waiting("Looking for duplicates, outliers, hubs and doubtful classes…")
        dimensions = counted(shown.reading.vectors.shape[1], "dimension")
        metric = shown.picture.metric.replace("euclidean", "Euclidean")
        notes = [
            f"Measured among {found.count:,} rows in {dimensions}, by {metric} "
            "distance. Duplicates count as one neighbor.",
            _on_classes(found, listing.class_column(shown)),
            *measuring.on_recall(found.recall),
        ]
        lists = (part for each in self.listings(shown) for part in each.parts())
        return [_in_brief(found), *lists, self.buttons(), remark(" ".join(notes))]

    def listings(self, shown: Shown) -> Sequence[Listing]:
        found = None if listing.obstacle(shown) else _task(shown).result
        if not found:
            return []
        *faults, hubs = _of_rows(found, shown)
        return [*faults, *_of_classes(found, shown), hubs]

    def table(self, shown: Shown) -> Sequence[Sequence[object]]:
        lines: list[Sequence[object]] = [["finding", "number", "row", "label", "class", "detail"]]
        found = _task(shown).result
        classes = found.classes if found else None
        for each in self.listings(shown):
            for number, places in enumerate(each.groups):
                label, detail = each.entry(number)
                detail = f"{label}: {detail}" if each.name == "mixed" else detail
                for place in places.tolist():
                    own = [shown.row(place), shown.label(place), classes[place] if classes else ""]
                    lines.append([each.name, number + 1, *own, detail])
        return lines


def _task(shown: Shown) -> Task[Audit]:
    column, distinct = listing.class_column(shown), listing.distinct_task(shown)

    def work() -> Work[Audit]:
        classes = None if column is None else listing.texts_in(shown, shown.names.columns[column])
        return _auditing(distinct, classes)

    return listing.task_of(shown, ("audit", column, column and shown.names), work)


def _auditing(distinct: Task[Distinct], classes: Sequence[str] | None) -> Work[Audit]:
    return (yield from auditing((yield from listing.result_of(distinct)), classes))


def _in_brief(found: Audit) -> str:
    counts = {
        "duplicate": sum(map(len, found.duplicates)) - len(found.duplicates),
        "outlier": len(found.outliers),
        **({"suspect row": len(found.suspects)} if found.classes else {}),
        "hub": len(found.hubs),
    }
    said = listed(
        [counted(count, noun) if count else f"no {noun}s" for noun, count in counts.items()]
    )
    return f"{said.capitalize()}."


def _of_rows(found: Audit, shown: Shown) -> Iterator[Listing]:
    groups, outliers, hubs = found.duplicates, found.outliers, found.hubs

    def copies(group: Integers) -> tuple[str, str]:
        kind = "equal" if found.is_exact(group) else "nearly equal"
        return shown.label(group[0]), f"{len(group):,} {kind} rows"

    yield Listing(
        "duplicates",
        "Groups of duplicates",
        "Each group is one vector, repeated exactly or nearly.",
        groups,
        lambda number: copies(groups[number]),
    )
    if len(found.zeros):
        yield Listing(
            "zeros",
            "Rows of zeros",
            "Often an item that could not be embedded.",
            found.zeros[:, None],
            lambda number: (shown.label(found.zeros[number]), ""),
        )
    yield Listing(
        "outliers",
        "Outliers",
        "Far from their neighbors, or off in a direction of their own.",
        outliers[:, None],
        lambda number: (
            shown.label(outliers[number]),
            f"its neighbors are {times(found.isolation[outliers[number]])} as far as is usual",
        ),
    )
    yield Listing(
        "hubs",
        "Hubs",
        f"Among the {found.k} nearest of over {HUB * found.k} rows, so many searches return them. "
        "In many dimensions, some are usual.",
        hubs[:, None],
        lambda number: (
            shown.label(hubs[number]),
            f"a neighbor of {found.listed[hubs[number]]:,} rows",
        ),
    )


def _of_classes(found: Audit, shown: Shown) -> Iterator[Listing]:
    if not (classes := found.classes):
        return

    def suspect(number: int) -> tuple[str, str]:
        place, share = found.suspects[number], percent(found.rival_shares[number], 0)
        own, rival = shortened(classes[place]), shortened(found.rivals[number])
        return shown.label(place), f"“{own}”, but {share} of its neighbors are “{rival}”"

    def conflict(number: int) -> tuple[str, str]:
        group = found.conflicts[number]
        names = dict.fromkeys(filter(None, (classes[place] for place in group.tolist())))
        return shown.label(group[0]), shortened(", ".join(names), 80)

    def mix(number: int) -> tuple[str, str]:
        each = found.mixed[number]
        first, second = shortened(each.first), shortened(each.second)
        share = percent(each.share, 0)
        return f"{first} and {second}", f"{share} of the neighbors of “{first}” are “{second}”"

    about = "Most of their neighbors belong to one other class."
    yield Listing("suspects", "Suspect rows", about, found.suspects[:, None], suspect)
    if found.conflicts:
        about = "The same vector, or nearly, under different classes."
        yield Listing("conflicts", "Duplicates that disagree", about, found.conflicts, conflict)
    about = "A pair selects the rows of either class that have a neighbor in the other."
    yield Listing("mixed", "Classes that mix", about, [each.rows for each in found.mixed], mix)


def _on_classes(found: Audit, column: str | None) -> str:
    if column is None:
        return "To check classes too, color by a column that holds them."
    left = len(found.unjudged)
    unjudged = (
        f" Not judged, for want of a class, a classmate or a direction: {counted(left, 'row')}."
    )
    return f"The classes are “{shortened(column)}”; color by another column to check that." + (
        unjudged * bool(left)
    )
