"""The tab of the picture's clusters, whose names stand on the picture too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.explorer import actions as do
from highdims.explorer.findings import listing, measuring
from highdims.explorer.findings.listing import FindingTab, Listing, remark
from highdims.explorer.settings import Settings
from highdims.explorer.shown import Shown
from highdims.explorer.tab import Part, Place
from highdims.explorer.work import Task
from highdims.figures.kit.numbers import counted, percent, shortened
from highdims.figures.kit.view import Button, Readout
from highdims.maths.distinct import Distinct
from highdims.maths.regions import Region, Regions, dividing

_VERDICTS = {
    "holds": (
        "Hold together",
        "They stand apart in the full space too, as no patch of noise does.",
    ),
    "blends": (
        "Blend into others",
        "Their points are neighbors, but only the picture gives them a border.",
    ),
    "scatters": (
        "The picture’s invention",
        "Most of their true neighbors lie elsewhere.",
    ),
}
_ON_THE_PICTURE = 28  # letters


class RegionsTab(FindingTab):
    name, title = "regions", "Regions"

    def tasks(self, shown: Shown) -> Sequence[Task[Any]]:
        """A map has its names unasked, where its graph is there already or quickly made."""
        picture, is_named = shown.picture, shown.workspace.findings.regions_named
        is_cheap = shown.forming is not None or len(picture.subset) <= measuring.UNASKED
        is_wanted = is_named and is_cheap and picture.placement.shares is None
        return [_task(shown)] if (is_wanted or self.is_open(shown)) and _can(shown) else []

    def parts(self, shown: Shown) -> Sequence[Part]:
        if obstacle := listing.obstacle(shown):
            return [obstacle]
        if shown.picture.portion.is_one_point:
            return ["All points are the same."]
        if not (found := _found(shown)):
            is_forming = not shown.picture.can_be_scored
            return listing.waiting("Waiting for the map…" if is_forming else "Finding regions…")
        is_projection = shown.picture.placement.shares is not None
        mapping = [
            Button("Make a t-SNE map, which shows more", {"picture": "tsne"})
        ] * is_projection
        if not found.regions:
            return ["The picture has no clusters: it needs 20 different points or more.", *mapping]
        is_named = shown.workspace.findings.regions_named
        naming = Button(f"{'Hide' if is_named else 'Show'} the names", {"finding": "names"})
        counts = f"{len(found.trusted)} of {len(found.regions)}"
        return [
            Readout("regions-trusted", "Regions that hold in the full space", counts),
            *mapping,
            *(part for each in self.listings(shown) for part in each.parts()),
            self.buttons(naming),
            remark(
                " ".join(
                    ["Faint names are of regions that do not hold.", *measuring.on_regions(found)]
                )
            ),
        ]

    def listings(self, shown: Shown) -> Sequence[Listing]:
        found = _found(shown)
        return [_listing(found, verdict) for verdict in _VERDICTS] if found else []

    def actions(self, settings: Settings, shown: Shown) -> Work[Sequence[do.Action]]:
        if settings.finding != "names":
            return (yield from super().actions(settings, shown))
        findings = shown.workspace.findings
        return [do.SetFindings(replace(findings, regions_named=not findings.regions_named))]

    def table(self, shown: Shown) -> Sequence[Sequence[object]]:
        found = _found(shown)
        lines = (
            [
                number,
                region.name,
                region.verdict,
                region.cohesion,
                shown.row(place),
                shown.label(place),
            ]
            for number, region in enumerate(found.regions if found else (), 1)
            for place in region.rows.tolist()
        )
        return [["region", "name", "verdict", "true neighbors within", "row", "label"], *lines]

    def places(self, shown: Shown) -> Sequence[Place]:
        found = (
            _found(shown) if self.tasks(shown) and shown.workspace.findings.regions_named else None
        )
        # Unasked, a name that only counts the regions is clutter.
        return [
            Place(
                _short_name(region),
                shown.picture.positions[region.middle].tolist(),
                not region.trusted,
            )
            for region in (found.regions if found else ())
            if region.is_named or self.is_open(shown)
        ]


def _can(shown: Shown) -> bool:
    return shown.picture.can_be_scored and not listing.obstacle(shown)


def _found(shown: Shown) -> Regions | None:
    return _task(shown).result if _can(shown) else None


def _task(shown: Shown) -> Task[Regions]:
    names, picture, distinct = shown.names, shown.picture, listing.distinct_task(shown)
    # Without labels, classes still say what a region holds.
    column = names.label_column or listing.class_column(shown)

    def start() -> Task[Regions]:
        texts = listing.texts_in(shown, names.columns[column]) if column else None
        return Task(_dividing(distinct, picture.placement.coordinates, texts))

    task: Task[Regions] = picture.findings.get((names, column), start)
    return task


def _dividing(
    distinct: Task[Distinct], layout: Floats, texts: Sequence[str] | None
) -> Work[Regions]:
    return (yield from dividing((yield from listing.result_of(distinct)), layout, texts))


def _listing(found: Regions, verdict: str) -> Listing:
    regions = [region for region in found.regions if region.verdict == verdict]

    def entry(number: int) -> tuple[str, str]:
        region = regions[number]
        within = f"{percent(region.cohesion, 0)} of their neighbors within"
        return region.name, f"{counted(len(region.rows), 'row')}, {within}"

    return Listing(verdict, *_VERDICTS[verdict], [region.rows for region in regions], entry)


def _short_name(region: Region) -> str:
    """As many whole words as fit."""
    words = region.name.split(", ")
    names = (", ".join(words[:count]) for count in range(len(words), 0, -1))
    return next(
        (n for n in names if len(n) <= _ON_THE_PICTURE), shortened(words[0], _ON_THE_PICTURE)
    )
