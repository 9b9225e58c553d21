"""What the explorer measures, as plain data and as text for a terminal."""

import textwrap
from collections.abc import Sequence
from typing import Any

from highdims.base.space import Floats, Space
from highdims.base.work import Work
from highdims.explorer import placement, verdict
from highdims.explorer.mapping import recall_note
from highdims.explorer.measures import components_for
from highdims.explorer.scores import Picture
from highdims.explorer.settings import MOST_NEIGHBORS, NEIGHBORS
from highdims.explorer.subset import Portion, Subset
from highdims.figures.kit.numbers import counted, percent, spread, times
from highdims.maths.graph import EXACT_UP_TO
from highdims.maths.maps import Umap, map_points, mapping, usual_tsne
from highdims.numerics.checks import whole_number
from highdims.publish import audit_report

_WIDTH = 80
_COSINE_OPTIONS = "For cosine on unit vectors, add --metric cosine --normalize."


def findings(
    space: Space,
    layout: Floats | None,
    metric: str,
    k: int | None,
    normalize: bool,
    method: str | None,
    asked: audit_report.Asked,
) -> Work[dict[str, Any]]:
    """What cannot be measured, as among identical points, is None."""
    k = NEIGHBORS if k is None else whole_number(k, "--neighbors", 1, MOST_NEIGHBORS)
    subset = Subset(space.vectors, normalize=normalize)
    picture_name, notes = "PCA" if layout is None else "layout", []
    if method:
        chosen = usual_tsne(len(space)) if method == "tsne" else Umap()
        made = yield from mapping(map_points(subset.vectors, metric), chosen)
        layout, picture_name = made.coordinates, made.method
        notes += [recall_note(made.recall)] * (len(space) > EXACT_UP_TO)
    fitted = yield from placement.on_components(subset, [1, 2, 3])
    placed = fitted if layout is None else placement.in_layout(layout)
    picture = Picture(Portion(subset), placed, metric, k)
    for task in picture.tasks():
        yield from task.completing()
    scores, spectrum = picture.scores.result, picture.portion.spectrum.result
    distances = picture.portion.distances(metric).result
    is_whole = spectrum and spectrum.measured == len(space)
    deeper, remarks = yield from audit_report.measured(picture, asked, k)
    return {
        "vectors": len(space),
        "dimensions": space.vectors.shape[1],
        "metric": metric,
        "normalized": normalize,
        "variance_kept": None if picture.portion.is_one_point else fitted.variance,
        "variance_shares": [share for _, share in fitted.shares or ()],
        "components_for_90_percent": components_for(spectrum, 0.9)
        if spectrum and is_whole
        else None,
        "faithfulness": scores
        and {
            "picture": picture_name,
            "axes": len(picture.placement.axes),
            "k": scores.k,
            "neighbors_kept": float(scores.kept.mean()),
            "margin": scores.margin,
            "trustworthiness": scores.trustworthiness,
            "continuity": scores.continuity,
            "rank_correlation": scores.rank_correlation,
            "points_scored": len(scores.queries),
        },
        "concentration": distances
        and {
            "spread": distances.own.spread,
            "contrast": distances.own.contrast,
            "random_spread": distances.random.spread,
            "random_contrast": distances.random.contrast,
            "points_measured": distances.own.measured,
        },
        **deeper,
        "verdict": " ".join(verdict.verdict(picture)),
        "notes": [
            *[_COSINE_OPTIONS] * verdict.offers_cosine(picture),
            *verdict.warnings(picture, space.labels),
            *space.notes,
            *notes,
            *verdict.sampling(picture),
            *remarks,
        ],
    }


def as_text(found: dict[str, Any], labels: Sequence[str]) -> str:
    shape = f"{counted(found['vectors'], 'vector')} of {counted(found['dimensions'], 'dimension')}"
    lines = {"Shape": shape + ", scaled to length 1" * found["normalized"]}
    if found["variance_kept"] is not None:
        shares = " + ".join(map(percent, found["variance_shares"]))
        lines["Variance kept"] = f"{percent(found['variance_kept'])} by PCA in 3D ({shares})"
    if needed := found["components_for_90_percent"]:
        lines["To keep 90%"] = counted(needed, "component")
    if scores := found["faithfulness"]:
        lines["Picture scored"] = f"{scores['picture']} in {scores['axes']}D"
        lines["Neighbors kept"] = (
            f"{verdict.kept_percent(scores['neighbors_kept'])} of the {scores['k']} nearest "
            f"by {found['metric']} distance"
        )
        lines["Trustworthiness"] = f"{scores['trustworthiness']:.3f}"
        lines["Continuity"] = f"{scores['continuity']:.3f}"
        lines["Rank correlation"] = f"{scores['rank_correlation']:z.2f}"
    if distances := found["concentration"]:
        for name, write in (("spread", spread), ("contrast", times)):
            own, random = write(distances[name]), write(distances[f"random_{name}"])
            lines[f"Distance {name}"] = f"{own} (random points: {random})"
    paragraphs = [
        "\n".join(f"{name:<19}{value}" for name, value in lines.items()),
        textwrap.fill(found["verdict"], _WIDTH),
        "\n".join(
            _printable(line)
            for name, summary, items in audit_report.sections(found, labels)
            for line in [f"{name:<19}{summary}".rstrip(), *(f"  {item}" for item in items)]
        ),
        "\n".join(
            textwrap.fill(_printable(note), _WIDTH, subsequent_indent="  ")
            for note in found["notes"]
        ),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _printable(text: str) -> str:
    """A label or a file's name may hold characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
