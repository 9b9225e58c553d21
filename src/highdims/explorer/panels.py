"""The view of what is shown: one function for each panel around the picture."""

from collections.abc import Sequence

from highdims.base.errors import InputError
from highdims.explorer import choices, exports, gallery, mapping, measures, screen, verdict
from highdims.explorer.findings.tabs import TABS
from highdims.explorer.forming import MOST_POINTS
from highdims.explorer.history import History
from highdims.explorer.names import COLUMN
from highdims.explorer.requests import NEIGHBORHOOD
from highdims.explorer.settings import EXAMPLES, PICTURES, settings_of
from highdims.explorer.shown import Shown
from highdims.explorer.sources import Example, Held
from highdims.explorer.workspace import Workspace
from highdims.figures.kit import shadow
from highdims.figures.kit.controls import Options
from highdims.figures.kit.neighborhood import Neighborhood, neighborhood
from highdims.figures.kit.numbers import counted, listed, percent, shortened
from highdims.figures.kit.view import Button, Grid, Picks, Readout, View
from highdims.readers.choices import Question
from highdims.readers.layout import Placed

_OF_MAPS = {"tsne": ["perplexity"], "umap": ["map_neighbors", "min_dist"]}
_FEW_KEPT = 0.4
_MOST_MATCHES = 12
_MOST_COLUMNS = 60
_LONGEST_DETAIL = 400
_TABLE_ROWS = 6
_MOST_FOR_ALL_VIEWS = 2000  # Trying every view of more points takes too long.


def invitation(workspace: Workspace) -> View:
    examples = [Button(title, {"example": name}) for name, title in EXAMPLES.items()]
    return View(
        description="No vectors are open.",
        data=Grid("No vectors are open", ["Label"], []),
        picks=[Picks("examples", "Or try an example", examples)],
        sentences=[
            "Drop your vectors here",
            "CSV, TSV, JSON, NumPy, Parquet, safetensors, GloVe, word2vec or the Projector’s "
            "files, with a file of labels if you have one. They stay on this machine.",
        ],
        settings=settings_of(workspace),
    )


def view(shown: Shown, notes: Sequence[str] = (), history: History | None = None) -> View:
    """With all that has been measured so far."""
    workspace, reading, names, _, picture, selected, *_ = shown
    nearest, distances, tied = Neighborhood([], [], [])
    if selected is not None and shown.has_neighbors:
        nearest, distances, tied = neighborhood(picture.index, selected, workspace.neighbors)
    painted = shown.painted
    form = ".3f" if 0.01 <= max(distances, default=1) < 1e4 else ".3g"
    neighbors = [
        painted.button(place, format(distance, form))
        for place, distance in zip(nearest, distances, strict=True)
    ]
    whole = View(
        description=_description(shown, [button.label for button in neighbors]),
        data=_table(shown, [] if selected is None else [selected, *nearest]),
        scene=painted.scene(selected, nearest, tied)._replace(torn=_torn(shown)),
        charts=measures.charts_of(picture),
        grids=gallery.compared(shown),
        readouts=_readouts(shown),
        picks=[
            *_matching(shown),
            *_matches(shown),
            *_details(shown),
            Picks("true-neighbors", f"Truly nearest, in {reading.vectors.shape[1]:,}D", neighbors),
            Picks("screen-neighbors", "Nearest on screen"),
            *painted.legend(workspace.hidden),
            _narrowing(shown),
            _saving(shown),
            *choices.offers(reading.opened),
        ],
        sentences=[*mapping.remarks(shown), *_verdict(shown)],
        buttons=[*_steps(history or History()), *_buttons(shown)],
        notes=[
            *notes,
            *_unmatched(shown),
            *verdict.warnings(picture, names.labels),
            *painted.notes(),
            *mapping.notes(shown),
            _origin(shown),
        ],
        options=_options(shown),
        unused=_unused(workspace),
        settings=settings_of(workspace),
    )
    parts = [part for tab in TABS if tab.name == workspace.tab for part in tab.parts(shown)]
    return screen.with_parts(whole, parts)


def _steps(history: History) -> list[Button]:
    return [
        Button("Undo", {"go": "undo"}, disabled=not history.past),
        Button("Redo", {"go": "redo"}, disabled=not history.future),
    ]


def _readouts(shown: Shown) -> list[Readout]:
    readouts = measures.readouts(shown.picture, shown.workspace.camera)
    forming = shown.forming
    if not forming or forming.is_done or shown.workspace.paused:
        return readouts
    so_far = {"neighbors-kept": verdict.kept_percent(forming.kept[0])} if forming.kept else {}
    waiting = (each._replace(value=so_far.get(each.name, "…")) for each in readouts[1:])
    return [readouts[0], *waiting]


def _torn(shown: Shown) -> list[list[int]]:
    tears = shown.picture.tears.result
    return shown.painted.lines(tears.pairs) if tears and shown.workspace.tears_marked else []


def _verdict(shown: Shown) -> list[str | Button]:
    workspace, picture = shown.workspace, shown.picture
    if not (scores := picture.scores.result):
        return []
    is_projection = picture.placement.shares is not None
    can_map = (
        is_projection and scores.kept.mean() < _FEW_KEPT and len(picture.subset) <= MOST_POINTS
    )
    is_marked = workspace.tears_marked and workspace.color == "faithfulness"
    offers = [
        ("Make a t-SNE map, which keeps more", {"picture": "tsne"}, can_map),
        (
            "Show where it lies",
            {"color": "faithfulness", "torn": "on"},
            not (is_projection or is_marked),
        ),
        (
            "Use cosine on unit vectors",
            {"metric": "cosine", "normalize": "on"},
            verdict.offers_cosine(picture),
        ),
    ]
    tears = picture.tears.result if workspace.tears_marked else None
    return [
        " ".join(verdict.verdict(picture)),
        *(Button(label, changes) for label, changes, is_offered in offers if is_offered),
        *([_on_tears(tears.share, len(tears.pairs))] if tears else []),
        *verdict.sampling(picture),
    ]


def _on_tears(share: float, drawn: int) -> str:
    far = "over a fifth of the picture apart"
    if not drawn:
        return f"No true neighbors of the points scored are drawn {far}."
    return (
        f"{percent(share)} of true neighbors are drawn {far}. Red lines join {drawn:,} such pairs."
    )


def _unused(workspace: Workspace) -> list[str]:
    """The controls of the other kinds of picture."""
    others = [
        name for kind, names in _OF_MAPS.items() if kind != workspace.picture for name in names
    ]
    if workspace.picture in _OF_MAPS:
        return [*others, "across", "up", "deep"]
    return [*others, "seed", "deep_map"]


def _origin(shown: Shown) -> str:
    """What was read, what was taken as what, and how rows were matched."""
    vectors = shown.workspace.vectors
    assert vectors
    if isinstance(vectors, Example):
        title = EXAMPLES[vectors.name]
    elif isinstance(vectors, Held):
        title = "Your vectors"
    else:
        title = listed([shortened(file.name, 60) for file in vectors.ordered])
    how = [shown.layout.how] if isinstance(shown.layout, Placed) else []
    return " ".join([f"{title}: {_counts(shown)}.", *shown.names.opened.space.notes, *how])


def _counts(shown: Shown) -> str:
    whole, isolated = len(shown.reading.vectors), len(shown.picture.subset)
    hidden = isolated - len(shown.picture.shown)
    counts = [
        counted(whole, "vector"),
        f"{isolated:,} isolated and fitted anew" * bool(shown.workspace.isolated),
        f"{hidden:,} hidden" * bool(hidden),
        "scaled to length 1" * shown.workspace.normalize,
    ]
    return ", ".join(filter(None, counts))


def _unmatched(shown: Shown) -> list[str]:
    if not isinstance(shown.layout, InputError) or isinstance(shown.layout, Question):
        return []
    return [f"The layout is set aside, for it no longer fits these rows. {shown.layout}"]


def _matching(shown: Shown) -> list[Picks]:
    """A layout whose rows are in doubt is not drawn until an answer or labels settle them."""
    question, layout = shown.layout, shown.workspace.layout
    if not (isinstance(question, Question) and layout):
        return []
    buttons = [
        Button(answer.text, {"layout_choices": answer.added_to(layout.choices).as_text()})
        for answer in question.answers
    ]
    return [Picks("layout-rows", f"The layout is not drawn yet. {question.doubt}", buttons)]


def _description(shown: Shown, neighbors: Sequence[str]) -> str:
    placement = shown.picture.placement
    kept = (
        f", which keep {percent(placement.variance)} of the variance" if placement.variance else ""
    )
    text = f"{_counts(shown)}, drawn on {listed(placement.axes)}{kept}."
    if shown.selected is None:
        return text
    label = shortened(shown.label(shown.selected))
    return f"{text} The true neighbors of {label}: {listed(neighbors)}."


def _table(shown: Shown, places: Sequence[int]) -> Grid:
    placement = shown.picture.placement
    rows = [
        [shortened(shown.label(place)), *(f"{x:z.4g}" for x in placement.coordinates[place])]
        for place in places[:_TABLE_ROWS]
    ]
    title = f"The selected point and its nearest, {_TABLE_ROWS} at most; save the CSV for all"
    return Grid(title, ["Label", *placement.axes], rows)


def _details(shown: Shown) -> list[Picks]:
    if shown.selected is None:
        return []
    row = shown.row(shown.selected)
    columns = list(shown.names.opened.space.metadata.items())[:_MOST_COLUMNS]
    facts = [(name, column[row]) for name, column in columns if column[row]] + [("row", str(row))]
    keys = [Button(shortened(name), {}, shortened(text, _LONGEST_DETAIL)) for name, text in facts]
    return [Picks("details", shortened(shown.label(shown.selected), _LONGEST_DETAIL), keys)]


def _matches(shown: Shown) -> list[Picks]:
    query = shown.workspace.query.strip()
    if not query:
        return []
    found, painted = shown.matches(query), shown.painted
    buttons = [painted.button(place) for place in found[:_MOST_MATCHES].tolist()]
    title = f"“{shortened(query)}” is in {counted(len(found), 'label')} shown"
    isolate = [Button(f"Isolate all {len(found):,}", {"go": "isolate-matches"})] * (len(found) > 1)
    return [Picks("matches", title, [*buttons, *isolate, Button("Clear", {"query": ""})])]


def _narrowing(shown: Shown) -> Picks:
    workspace, picture = shown.workspace, shown.picture
    has_many = shown.has_neighbors and picture.usable_count > NEIGHBORHOOD + 1
    offers = [
        ("Hide this point", "hide", shown.selected is not None),
        (f"Isolate its {NEIGHBORHOOD} nearest", "isolate-neighbors", has_many),
        ("Isolate what is shown", "isolate-shown", 0 < len(picture.shown) < len(picture.subset)),
        ("Show all", "show-all", workspace.hidden or workspace.isolated),
        ("Back to components", "components", any(workspace.pairs)),
    ]
    buttons = [Button(label, {"go": go}) for label, go, offered in offers if offered]
    return Picks("narrow", "Narrow down", buttons)


def _saving(shown: Shown) -> Picks:
    # The page itself saves the pictures.
    kinds = {"workspace": "Workspace", "png": "PNG", "svg": "SVG", "coordinates": "Coordinates"}
    if shown.picture.usable_count > 1 and exports.can_list_all(shown.picture):
        kinds["neighbors"] = "All neighbors"
    if shown.has_neighbors:
        kinds["nearest"] = "This point’s neighbors"
    return Picks("save", "Save", [Button(text, {"save": kind}) for kind, text in kinds.items()])


def _buttons(shown: Shown) -> list[Button]:
    picture = shown.picture
    buttons = [Button("Reset view", {**shadow.OPENING_CAMERA, "zoom": 1, "x": 0, "y": 0})]
    if picture.can_be_scored:
        can_turn = not picture.is_flat and len(picture.subset) <= _MOST_FOR_ALL_VIEWS
        buttons += shadow.VIEW_BUTTONS if can_turn else shadow.VIEW_BUTTONS[:1]
    if shown.workspace.labels:
        buttons.append(Button("Remove the added labels", {"go": "remove-labels"}, folded=True))
    return [*buttons, Button("Close", {"go": "close"})]


def _options(shown: Shown) -> dict[str, Options]:
    columns = {COLUMN + name: shortened(name) for name in shown.names.columns}
    has_layout = isinstance(shown.layout, Placed)
    return {
        "color": {"none": "nothing", **columns, "faithfulness": "faithfulness"},
        "label": {**columns, COLUMN: "row numbers"},
        "picture": {
            kind: text for kind, text in PICTURES.items() if kind != "layout" or has_layout
        },
    }
