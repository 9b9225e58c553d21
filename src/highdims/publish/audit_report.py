"""The report's audit, regions, comparison and sizes, as plain data and as text."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from highdims.base.space import Integers
from highdims.base.work import Work
from highdims.explorer.findings import measuring
from highdims.explorer.scores import Picture
from highdims.explorer.subset import Subset
from highdims.figures.kit.finding_charts import trial_name
from highdims.figures.kit.numbers import counted, percent, shortened
from highdims.maths.audit import Audit, auditing
from highdims.maths.compare import Compared
from highdims.maths.regions import Regions, dividing
from highdims.maths.sizes import ENOUGH, Sizes
from highdims.readers.pairing import Paired

Data = dict[str, Any]

_PRINTED, _MOST_CHANGED = 3, 100


class Asked(NamedTuple):
    """`findings` is None where that is left to the number of rows."""

    findings: bool | None = None
    classes: Sequence[str] | None = None
    second: Paired | None = None
    labels: Sequence[str] | None = None


def measured(picture: Picture, asked: Asked, k: int) -> Work[tuple[Data, list[str]]]:
    """Each finding under its key, and notes. What was not worked out is None."""
    subset, metric = picture.subset, picture.metric
    found: Data = dict.fromkeys(["audit", "regions", "sizes", "compare"])
    notes: list[str] = []
    if asked.findings is None and len(subset) > measuring.UNASKED:
        notes.append("For the audit, regions and sizes of so many rows, add --findings.")
    elif asked.findings is not False:
        distinct = yield from measuring.distinct_in(subset, picture.shown, metric)
        audit = yield from auditing(distinct, asked.classes)
        texts = asked.labels or asked.classes
        regions = yield from dividing(distinct, picture.placement.coordinates, texts)
        found |= {"audit": _audit(audit), "regions": _regions(regions)}
        notes += measuring.on_regions(regions)
        if picture.can_be_scored:
            sizes = yield from measuring.sizes(picture.index)
            found["sizes"] = _sizes(sizes)
            notes += measuring.on_sizes(sizes)
    if asked.second:
        second = Subset(asked.second.vectors, normalize=subset.is_normalized).index(metric)
        compared = yield from measuring.compared(picture.index, second, k)
        found["compare"] = _compared(compared.with_classes(asked.classes))
        notes += [asked.second.how, *measuring.on_compared(compared)]
    return found, notes


def _audit(audit: Audit) -> Data:
    def each(rows: Integers, **columns: Any) -> list[Data]:
        lines = zip(rows.tolist(), *columns.values(), strict=True)
        return [dict(zip(["row", *columns], line, strict=True)) for line in lines]

    classes = audit.classes
    return {
        "duplicates": [
            {"rows": group.tolist(), "exact": audit.is_exact(group)} for group in audit.duplicates
        ],
        "zeros": audit.zeros.tolist(),
        "outliers": each(audit.outliers, isolation=audit.isolation[audit.outliers].tolist()),
        "hubs": each(audit.hubs, listed=audit.listed[audit.hubs].tolist()),
        "classes": classes
        and {
            "suspects": each(
                audit.suspects,
                own=[classes[row] for row in audit.suspects],
                rival=audit.rivals,
                share=audit.rival_shares.tolist(),
            ),
            "mixed": [
                {"first": mix.first, "second": mix.second, "share": mix.share}
                for mix in audit.mixed
            ],
            "conflicts": [group.tolist() for group in audit.conflicts],
            "unjudged": audit.unjudged.tolist(),
        },
        "recall": audit.recall,
    }


def _regions(found: Regions) -> list[Data]:
    return [
        {"name": each.name, "verdict": each.verdict, "cohesion": each.cohesion}
        | {"rows": each.rows.tolist()}
        for each in found.regions
    ]


def _sizes(found: Sizes) -> Data:
    best = found.smallest(ENOUGH)
    return {
        "k": found.k,
        "full_bytes": found.full_bytes,
        "queries": len(found.queries),
        "smallest": best and trial_name(best),
        "trials": [
            {"name": trial_name(each), "method": each.method, "numbers": each.numbers}
            | {"bytes": each.bytes, "recall": each.recall, "margin": each.margin}
            for each in found.trials
        ],
    }


def _compared(found: Compared) -> Data:
    return {
        "k": found.k,
        "shared": found.shared,
        "margin": found.margin,
        "rows_scored": len(found.scored),
        "by_class": {each.name: each.kept for each in found.by_class},
        "changed": [
            {"row": row, "kept": float(found.kept[row])}
            | {"first": found.first[row].tolist(), "second": found.second[row].tolist()}
            for row in found.changed[:_MOST_CHANGED].tolist()
        ],
    }


class Section(NamedTuple):
    """A line of the text, and the first few of what it counts."""

    name: str
    summary: str
    items: Sequence[str] = ()


def sections(found: Data, labels: Sequence[str]) -> Iterator[Section]:
    def named(row: int) -> str:
        return f"row {row}" + f" “{shortened(labels[row], 32)}”" * (labels[row] != str(row))

    if audit := found["audit"]:
        groups = audit["duplicates"]
        spare = sum(len(group["rows"]) - 1 for group in groups)
        yield Section(
            "Duplicates",
            f"{counted(spare, 'spare row')} in {counted(len(groups), 'group')}"
            if spare
            else "none",
            [
                f"{named(group['rows'][0])} and {len(group['rows']) - 1:,} more, "
                + ("exact" if group["exact"] else "near")
                for group in groups[:_PRINTED]
            ],
        )
        if zeros := audit["zeros"]:
            yield Section("Rows of zeros", f"{len(zeros):,}", [*map(named, zeros[:_PRINTED])])
        lists = [
            ("Outliers", audit["outliers"], "{isolation:.3g} times as far from its neighbors"),
            ("Hubs", audit["hubs"], "a neighbor of {listed:,} rows"),
        ]
        if classes := audit["classes"]:
            lists.append(("Suspect rows", classes["suspects"], "{own:.20} among {rival:.20}"))
        for name, rows, form in lists:
            items = [f"{named(each['row'])}: {form.format(**each)}" for each in rows[:_PRINTED]]
            yield Section(name, counted(len(rows), "row") if rows else "none", items)
        if classes:
            form, mixed = (
                "{share:.0%} of the neighbors of {first:.20} are {second:.20}",
                classes["mixed"],
            )
            items = [form.format(**each) for each in mixed[:_PRINTED]]
            yield Section(
                "Classes that mix", counted(len(mixed), "pair") if mixed else "none", items
            )
    if (regions := found["regions"]) is not None:
        real = [region for region in regions if region["verdict"] == "holds"]
        yield Section(
            "Regions",
            f"{len(real)} of {len(regions)} in the picture hold in the full space"
            if regions
            else "none",
            [
                f"{shortened(each['name'], 50)}: {len(each['rows']):,} rows"
                for each in real[:_PRINTED]
            ],
        )
    if sizes := found["sizes"]:
        trials = {trial["name"]: trial for trial in sizes["trials"]}
        form = "{name}: {recall:.1%} in {bytes:,} of " + f"{sizes['full_bytes']:,} bytes"
        # Of each method, the smallest trial that is good enough, or else its best.
        ranked = sorted(
            trials.values(), key=lambda each: (min(each["recall"], ENOUGH), -each["bytes"])
        )
        best = {each["method"]: each for each in ranked}
        yield Section(
            f"Recall at {sizes['k']}",
            f"the smallest to keep {percent(ENOUGH, 0)} is {sizes['smallest'] or 'none of these'}",
            [form.format(**each) for each in sorted(best.values(), key=lambda each: each["bytes"])],
        )
    if compare := found["compare"]:
        yield Section(
            "Neighbors shared",
            f"{percent(compare['shared'])} of the {compare['k']} nearest",
            [f"{percent(kept)} in {shortened(name)}" for name, kept in compare["by_class"].items()][
                :20
            ],
        )
        changed = []
        for each in compare["changed"][:_PRINTED]:
            changed.append(f"{named(each['row'])}: {percent(each['kept'], 0)} shared")
            for side in ("first", "second"):
                nearest = "; ".join(shortened(labels[row], 20) for row in each[side][:3])
                changed.append(f"  {side + ':':<8}{nearest}")
        yield Section("Changed most", "" if changed else "none", changed)
