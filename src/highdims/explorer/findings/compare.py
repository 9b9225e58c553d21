"""The tab that sets a second embedding beside the first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.explorer import actions as do
from highdims.explorer.findings import listing, measuring, second
from highdims.explorer.findings.listing import FindingTab, Listing, remark
from highdims.explorer.findings.state import Findings
from highdims.explorer.forming import Recipe
from highdims.explorer.settings import Settings
from highdims.explorer.shown import Shown
from highdims.explorer.subset import Subset
from highdims.explorer.tab import ControlFor, Part, Twin
from highdims.explorer.work import Task
from highdims.figures.kit import charts
from highdims.figures.kit.finding_charts import compared_chart, keeping
from highdims.figures.kit.numbers import counted, percent, shortened
from highdims.figures.kit.view import Button, Chart, Grid, Picks, Readout
from highdims.maths.compare import Compared
from highdims.maths.neighbors import Index
from highdims.readers.choices import Question
from highdims.readers.pairing import Paired

_MOST_CHANGED = 50
_PAIR_BY = "pair:"
_FILE = ControlFor("second")
_INVITATION = (
    "Add another embedding of the same items, such as another model’s, with its file of labels if "
    "it has one. You get the neighbors that the two share, and the rows that changed most."
)


class CompareTab(FindingTab):
    name, title, controls = "compare", "Compare", ("second",)

    def tasks(self, shown: Shown) -> Sequence[Task[Any]]:
        if not shown.workspace.findings.second:
            return []
        asked = [_scores(shown), _map(shown)] if self.is_open(shown) else []
        return [second.pairing(shown), *filter(None, [_picture(shown, None), *asked])]

    def parts(self, shown: Shown) -> Sequence[Part]:
        findings = shown.workspace.findings
        if not findings.second:
            return [_INVITATION, _FILE]
        paired, remove = (
            second.pairing(shown).result,
            Button("Remove", {"finding": "remove-second"}),
        )
        if isinstance(paired, InputError):
            return [*_unmatched(paired), remove, _FILE]
        if paired and (obstacle := _obstacle(shown)):
            return [obstacle, remove, _FILE]
        if not (paired and (found := _found(shown))):
            return listing.waiting("Finding each row’s neighbors in both…")
        changed, *lists, bars = self.listings(shown)
        taps = charts.tap(map(bars.selecting, range(found.k + 1)))
        drawing = Button(
            f"{'Hide' if findings.second_drawn else 'Show'} its picture", {"finding": "twin"}
        )
        about = (
            f"Of each row’s {found.k} nearest, with {shortened(findings.second_name)} in "
            f"{counted(paired.vectors.shape[1], 'dimension')}."
        )
        return [
            Readout("neighbors-shared", "Neighbors shared", percent(found.shared), about),
            *changed.parts(),
            *_both_lists(shown, found),
            *(part for each in lists for part in each.parts()),
            Chart(
                "Rows by the neighbors that they keep", compared_chart(found, taps), name="shared"
            ),
            self.buttons(drawing, remove),
            remark(" ".join([paired.how, *measuring.on_compared(found)])),
            _FILE,
        ]

    def listings(self, shown: Shown) -> Sequence[Listing]:
        if not (found := _found(shown)):
            return []
        changed, classes = found.changed[:_MOST_CHANGED], found.by_class

        def of_row(number: int) -> tuple[str, str]:
            kept = round(found.kept[changed[number]] * found.k)
            return shown.label(changed[number]), f"{kept} of {found.k} shared"

        def of_class(number: int) -> tuple[str, str]:
            name, kept, rows = classes[number]
            return name, f"{percent(kept)} shared, in {counted(len(rows), 'row')}"

        about = "Choose one, or any point, to see both of its lists."
        groups = [each.rows for each in classes]
        by_class = Listing("classes", "By class", "The lowest first.", groups, of_class, False)
        bars = [keeping(found, count) for count in range(found.k + 1)]
        return [
            Listing("changed", "Changed most", about, changed[:, None], of_row),
            *[by_class] * bool(classes),
            Listing("bars", "", "", bars, lambda _: ("", "")),
        ]

    def actions(self, settings: Settings, shown: Shown) -> Work[Sequence[do.Action]]:
        findings, asked = shown.workspace.findings, settings.finding
        if settings.second:
            findings = yield from second.added(settings.second, asked, shown)
            return [do.SetFindings(findings), do.OpenTab(self.name)]
        if asked.startswith(_PAIR_BY):
            return [do.SetFindings(replace(findings, pair_by=asked.removeprefix(_PAIR_BY)))]
        if asked == "twin":
            return [do.SetFindings(replace(findings, second_drawn=not findings.second_drawn))]
        if asked == "remove-second":
            return [do.SetFindings(Findings(findings.regions_named))]
        return (yield from super().actions(settings, shown))

    def table(self, shown: Shown) -> Sequence[Sequence[object]]:
        found = _found(shown)
        assert found
        column = listing.class_column(shown)
        lines: list[Sequence[object]] = [
            ["row", "label", "class", "share kept", "first rows", "second rows", "first", "second"]
        ]
        for place in sorted(found.scored.tolist(), key=found.kept.__getitem__):
            row, lists = shown.row(place), (found.first[place], found.second[place])
            lines.append(
                [
                    *(row, shown.label(place), shown.names.columns[column][row] if column else ""),
                    float(found.kept[place]),
                    *(" ".join(str(shown.row(each)) for each in places) for places in lists),
                    *(
                        " | ".join(shortened(shown.label(each), 100) for each in places)
                        for places in lists
                    ),
                ]
            )
        return lines

    def twin(self, shown: Shown) -> Twin | None:
        """Until it has a map like the first's, the second is drawn by PCA."""
        name = shortened(shown.workspace.findings.second_name)
        if shown.forming and (task := _map(shown)) and task.result is not None:
            return Twin(f"{shown.forming.recipe.method.name} of {name}", task.result)
        task = _picture(shown, None)
        return Twin(f"PCA of {name}", task.result) if task and task.result is not None else None


def _subset(shown: Shown) -> Subset | None:
    """The second embedding of the rows that the first's subset holds, scaled as those are."""
    task = second.pairing(shown) if shown.workspace.findings.second else None
    if not task or not isinstance(paired := task.result, Paired):
        return None
    own = shown.picture.subset
    rows = own.rows if len(own) < len(paired.vectors) else None
    subset: Subset = own.findings.get(task, lambda: Subset(paired.vectors, rows, own.is_normalized))
    return subset


def _index(shown: Shown) -> Index | None:
    """Of the rows that are shown and, under cosine, have a direction in both."""
    subset, picture = _subset(shown), shown.picture
    return subset.index(picture.metric).among(picture.index.metric.usable) if subset else None


def _obstacle(shown: Shown) -> str:
    index = _index(shown)
    return "This needs at least 2 points." * (index is not None and len(index.usable) < 2)


def _scores(shown: Shown) -> Task[Compared] | None:
    if not (index := _index(shown)) or _obstacle(shown):
        return None
    k, column, first = shown.workspace.neighbors, listing.class_column(shown), shown.picture.index
    key = (
        "compare",
        shown.workspace.findings.second,
        shown.workspace.findings.pair_by,
        shown.names,
        k,
    )
    plain = listing.task_of(shown, key, lambda: measuring.compared(first, index, k))
    if column is None:
        return plain
    return listing.task_of(
        shown,
        (key, column),
        lambda: _by_class(plain, listing.texts_in(shown, shown.names.columns[column])),
    )


def _by_class(plain: Task[Compared], classes: Sequence[str]) -> Work[Compared]:
    return (yield from listing.result_of(plain)).with_classes(classes)


def _found(shown: Shown) -> Compared | None:
    task = _scores(shown)
    return task.result if task else None


def _map(shown: Shown) -> Task[Floats] | None:
    forming = shown.forming
    return _picture(shown, forming.recipe) if forming and forming.is_done else None


def _picture(shown: Shown, recipe: Recipe | None) -> Task[Floats] | None:
    if not ((subset := _subset(shown)) and shown.workspace.findings.second_drawn):
        return None
    like = shown.picture.placement.coordinates
    task: Task[Floats] = subset.findings.get(
        recipe, lambda: Task(second.drawn(subset, recipe, like))
    )
    return task


def _unmatched(error: InputError) -> list[Part]:
    if not isinstance(error, Question):
        return [f"The second embedding is set aside. {error}"]
    buttons = [
        Button(answer.text, {"finding": _PAIR_BY + answer.options["match"]})
        for answer in error.answers
    ]
    return [
        f"Nothing is compared yet. {error.doubt}",
        Picks("finding-actions", "Its rows", buttons),
    ]


def _both_lists(shown: Shown, found: Compared) -> Iterator[Grid]:
    """Of the selected point, whether or not it is in the sample."""
    place, index = shown.selected, _index(shown)
    if place is None or not index or not index.metric.usable[place]:
        return
    lists = found.first[place], found.second[place]
    if lists[0][0] < 0:
        first = shown.picture.index.among(index.metric.usable)
        lists = first.neighbors(place, found.k).indices, index.neighbors(place, found.k).indices

    def cell(own: int, others: Sequence[int]) -> Button:
        return shown.painted.button(own, "" if own in others else "only here")

    here, there = (each.tolist() for each in lists)
    rows: list[list[str | Button]] = [
        [str(rank), cell(a, there), cell(b, here)]
        for rank, (a, b) in enumerate(zip(here, there, strict=True), 1)
    ]
    title = f"Nearest to “{shortened(shown.label(place), 120)}”"
    yield Grid(title, ["", "First", "Second"], rows, "both-lists")
