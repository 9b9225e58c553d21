"""The view of what is shown: one function for each panel around the picture."""

from collections.abc import Sequence
from dataclasses import replace

from highdims.base.errors import InputError
from highdims.explorer import choices, exports, gallery, mapping, measures, screen, texts, verdict
from highdims.explorer.actions import Column
from highdims.explorer.examples import EXAMPLES
from highdims.explorer.forming import MOST_POINTS
from highdims.explorer.history import History
from highdims.explorer.images import Images, side_of
from highdims.explorer.names import COLUMN
from highdims.explorer.selection import EVERY_TAB, open_tab
from highdims.explorer.settings import MEANING, PICTURES, settings_of
from highdims.explorer.shown import Shown
from highdims.explorer.sources import Example, Held
from highdims.explorer.workspace import Workspace
from highdims.figures.kit import shadow
from highdims.figures.kit.controls import Options
from highdims.figures.kit.numbers import counted, listed, percent, shortened
from highdims.figures.kit.view import Button, Grid, Picks, Readout, Scene, View
from highdims.readers.choices import Question
from highdims.readers.layout import Placed

_OF_MAPS = {"tsne": ["perplexity"], "umap": ["map_neighbors", "min_dist"]}
_FEW_KEPT = 0.4
_TABLE_ROWS = 6
_MOST_FOR_ALL_VIEWS = 2000  # Trying every view of more points takes too long.


def invitation(workspace: Workspace) -> View:
    examples = [
        Button(example.title, {"example": name, **example.first}, example.about)
        for name, example in EXAMPLES.items()
    ]
    return View(
        description="No vectors are open.",
        data=Grid("No vectors are open", ["Label"], []),
        picks=[Picks("examples", "Or try an example", examples)],
        sentences=[
            "Drop your vectors here",
            "CSV, TSV, JSON, NumPy, Parquet, safetensors, GloVe, word2vec or the Projector’s "
            "files, with labels or images if you have them. "
            "Texts with no vectors are embedded here. All of it stays on this machine.",
        ],
        settings=settings_of(workspace),
    )


def view(shown: Shown, notes: Sequence[str] = (), history: History | None = None) -> View:
    """With all that has been measured so far."""
    shown = with_twin(shown)
    workspace, picture, painted = shown.workspace, shown.picture, shown.painted
    nearest = shown.neighborhood.nearest
    said = _verdict(shown)
    own = View(
        description=_description(shown, [shortened(shown.label(place)) for place in nearest]),
        data=_table(shown, [] if shown.selected is None else [shown.selected, *nearest]),
        scene=_scene(shown),
        charts=measures.charts_of(picture),
        grids=gallery.compared(shown),
        readouts=_readouts(shown),
        picks=[
            *_matching(shown),
            *_layout_offer(shown),
            *painted.legend(workspace.hidden),
            *_narrowing(shown),
            _saving(shown),
            *choices.offers(shown.reading.opened),
            *(texts.offers(workspace.vectors, shown.reading.opened) if shown.encoder else ()),
        ],
        sentences=[*mapping.remarks(shown), *said.whole],
        buttons=[*_steps(history or History()), *_buttons(shown)],
        notes=[
            *notes,
            *_unmatched(shown),
            *verdict.warnings(picture, shown.names.labels),
            *painted.notes(),
            *mapping.notes(shown),
            _origin(shown),
        ],
        options=_options(shown),
        unused=[*_unused(workspace), *_moot(shown)],
        wants_model=shown.alike.offer if shown.alike else None,
        settings=replace(
            settings_of(workspace),
            color_as=painted.groups.kind if isinstance(workspace.color, Column) else "",
            marks=(workspace.marks or "images") if isinstance(shown.images, Images) else "dots",
        ),
    )
    parts = open_tab(shown).parts(shown)
    inspector = screen.Inspector(parts, len(shown.chosen), shown.names.are_wordy)
    return screen.arranged(
        own, said._replace(lead=[*mapping.remarks(shown), *said.lead]), inspector
    )


def with_twin(shown: Shown) -> Shown:
    return replace(shown, twin=next(filter(None, (tab.twin(shown) for tab in EVERY_TAB)), None))


def _scene(shown: Shown) -> Scene:
    """Many selected points stand out from the rest, or else those that a search finds."""
    (nearest, _, tied), query, painted = shown.neighborhood, shown.workspace.query, shown.painted
    marked = shown.chosen if len(shown.chosen) > 1 else None
    if not len(shown.chosen) and query.strip():
        marked = shown.matches(query)
    places = (place for tab in EVERY_TAB for place in tab.places(shown))
    return painted.scene(shown.selected, nearest, tied)._replace(
        torn=_torn(shown),
        chosen="" if marked is None else painted.marked(marked),
        names=[(text, list(map(float, position)), doubt) for text, position, doubt in places],
    )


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


def _verdict(shown: Shown) -> screen.Verdict:
    workspace, picture = shown.workspace, shown.picture
    if not (scores := picture.scores.result):
        return screen.Verdict(["Measuring how far to trust this picture…"] * picture.can_be_scored)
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
    ]
    tears = picture.tears.result if workspace.tears_marked else None
    first, *rest = verdict.verdict(picture)
    cosine = Button("Use cosine on unit vectors", {"metric": "cosine", "normalize": "on"})
    offered: list[str | Button] = [
        *(Button(label, changes) for label, changes, is_offered in offers if is_offered),
        *([_on_tears(tears.share, len(tears.pairs))] if tears else []),
    ]
    last: list[str | Button] = [
        *[cosine] * verdict.offers_cosine(picture),
        *verdict.sampling(picture),
    ]
    return screen.Verdict(
        [first, *offered], [" ".join(rest), *last], [" ".join([first, *rest]), *offered, *last]
    )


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


def _moot(shown: Shown) -> list[str]:
    """The controls that this picture or file has no use for."""
    has_columns = bool(shown.reading.opened.taken.dimensions)
    return ["turn", "tilt"] * shown.picture.is_flat + ["column"] * (not has_columns)


def _origin(shown: Shown) -> str:
    """What was read, what was taken as what, and how rows were matched."""
    vectors = shown.workspace.vectors
    assert vectors
    if isinstance(vectors, Example):
        title = EXAMPLES[vectors.name].title
    elif isinstance(vectors, Held):
        title = "Your vectors"
    else:
        title = listed([shortened(file.name, 60) for file in vectors.ordered])
    how = [each.how for each in (shown.layout, shown.images) if isinstance(each, Placed | Images)]
    return " ".join([f"{title}: {_counts(shown)}.", *shown.names.opened.space.notes, *how]).strip()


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
    errors = {"layout": shown.layout, "file of images": shown.images}
    return [
        f"The {subject} is set aside, for it no longer fits these rows. {error}"
        for subject, error in errors.items()
        if isinstance(error, InputError) and not isinstance(error, Question)
    ]


def _layout_offer(shown: Shown) -> list[Picks]:
    axes = shown.names.axes
    if shown.workspace.has_layout or not axes:
        return []
    changes = dict(zip(("layout_x", "layout_y", "layout_z"), axes, strict=False))
    offer = Button(f"Use {listed(list(map(shortened, axes)))} as the layout", changes)
    return [Picks("layout-columns", "These columns look like a picture", [offer])]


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
    if len(shown.chosen) > 1:
        text += f" {len(shown.chosen):,} points are selected."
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


def _narrowing(shown: Shown) -> list[Picks]:
    workspace, picture = shown.workspace, shown.picture
    offers = [
        ("Isolate what is shown", "isolate-shown", 0 < len(picture.shown) < len(picture.subset)),
        ("Show all", "show-all", workspace.hidden or workspace.isolated),
        ("Back to components", "components", any(workspace.pairs)),
    ]
    buttons = [Button(label, {"go": go}) for label, go, offered in offers if offered]
    return [Picks("narrow", "Narrow down", buttons)] if buttons else []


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
    workspace = shown.workspace
    added = [
        ("Remove the layout", "remove-layout", workspace.has_layout),
        ("Remove the added labels", "remove-labels", workspace.labels),
        ("Remove the images", "remove-images", workspace.images),
    ]
    buttons += [Button(label, {"go": go}) for label, go, is_there in added if is_there]
    return [*buttons, Button("Close", {"go": "close"})]


def _within(columns: Options, has_meanings: bool) -> Options:
    spelled = (
        {"": "any column", **columns}
        if len(columns) > 1
        else {"": "spelling"}
        if has_meanings
        else {}
    )
    return ({MEANING: "meaning"} if has_meanings else {}) | spelled


def _options(shown: Shown) -> dict[str, Options]:
    columns = {COLUMN + name: shortened(name) for name in shown.names.columns}
    has_layout = isinstance(shown.layout, Placed)
    numeric = {name: shortened(name) for name in shown.names.numeric}
    axes = {"": "none", **numeric} if len(numeric) > 1 else {}
    has_images = isinstance(shown.images, Images) or side_of(shown.reading.vectors.shape[1])
    is_column = isinstance(shown.workspace.color, Column)
    return {
        "within": _within(columns, shown.has_meanings),
        "color_as": {"groups": "groups", "quantity": "a quantity"} if is_column else {},
        "marks": {"dots": "dots", "images": "images"} if has_images else {},
        **dict.fromkeys(("layout_x", "layout_y", "layout_z"), axes),
        "color": {"none": "nothing", **columns, "faithfulness": "faithfulness"},
        "label": {**columns, COLUMN: "row numbers"},
        "picture": {
            kind: text for kind, text in PICTURES.items() if kind != "layout" or has_layout
        },
    }
