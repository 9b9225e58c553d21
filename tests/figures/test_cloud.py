import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

import highdims as hd
from highdims.figures.projection.added import MOST_ADDED
from highdims.maths.views import on_screen
from highdims.readers.words import SHIPPED, Vocabulary
from highdims.registry import view_of

# With no encoder. What one adds is in text/test_cloud_texts.py.
ONLY_WORDS = Vocabulary(SHIPPED.read)


def cloud(**texts):
    texts = {name: str(value) for name, value in texts.items()}
    return view_of("cloud", texts, vocabulary=ONLY_WORDS)


def readouts(view):
    return {readout.name: readout.value for readout in view.readouts}


def picks(view, name):
    return [button.label for each in view.picks if each.name == name for button in each.buttons]


def vectors_of(view, dimensions=100):
    space = hd.words(dimensions)
    return space.vectors[[space.labels.index(word) for word in view.scene.dots.labels]].astype(
        float
    )


def nearest(points, k, metric="euclidean"):
    return NearestNeighbors(n_neighbors=k, metric=metric).fit(points).kneighbors()[1]


def test_it_opens_on_forty_words_with_tiger_selected_and_a_tilt_of_twenty():
    view = cloud()
    assert len(view.scene.dots.labels) == 40
    assert view.scene.dots.labels[view.scene.selected] == "tiger"
    assert view.settings.tilt == 20


@pytest.mark.parametrize("dimensions", [100, 384])
@pytest.mark.parametrize("axes", [(1, 2, 3), (10, 4, 1)])
def test_positions_and_variance_are_those_of_scikit_learn(dimensions, axes):
    view = cloud(dimensions=dimensions, across=axes[0], up=axes[1], deep=axes[2])
    vectors, columns = vectors_of(view, dimensions), np.subtract(axes, 1)
    oracle = PCA(10, svd_solver="full").fit(vectors)
    expected = oracle.transform(vectors)[:, columns]
    np.testing.assert_allclose(abs(view.scene.dots.positions), abs(expected), atol=1e-7)
    kept = oracle.explained_variance_ratio_[columns].sum()
    assert readouts(view)["variance-kept"] == f"{kept:.1%}"


def test_the_scores_of_a_view_are_those_of_its_flat_picture():
    view = cloud(turn=-70, tilt=35, neighbors=5)
    vectors, flat = vectors_of(view), on_screen(view.scene.dots.positions, (-70, 35))
    pairs = zip(nearest(vectors, 5, "cosine"), nearest(flat, 5), strict=True)
    kept = np.mean([len(set(true) & set(drawn)) / 5 for true, drawn in pairs])
    assert readouts(view)["view-neighbors"] == f"{kept:.0%}"
    assert readouts(view)["view-variance"] == f"{flat.var(0).sum() / vectors.var(0).sum():.1%}"
    assert list(view.scene.neighbors) == list(nearest(vectors, 5, "cosine")[view.scene.selected])


def test_groups_only_color_the_words():
    grouped = cloud(groups="food", word="pizza").scene.dots
    loose = cloud(groups="", added=",".join(grouped.labels), word="pizza").scene.dots
    np.testing.assert_array_equal(grouped.positions, loose.positions)


def test_the_best_view_keeps_more_than_the_opening_one_and_the_worst_less():
    best, opening, worst = (
        int(readouts(view)["view-neighbors"][:-1])
        for view in (cloud(go="best"), cloud(), cloud(go="worst"))
    )
    assert best > opening > worst


def test_no_view_at_any_whole_degree_beats_the_best_or_the_worst():
    view = cloud(groups="animals")
    places, true = view.scene.dots.positions, nearest(vectors_of(view), 3)
    gaps = places[:, None] - places
    turn, tilt = np.radians(np.mgrid[-90:90, -90:91]).reshape(2, -1)
    sights = np.c_[-np.sin(turn) * np.cos(tilt), np.sin(tilt), np.cos(turn) * np.cos(tilt)]
    squares = (gaps**2).sum(axis=2) - np.einsum("ijk,vk->vij", gaps, sights) ** 2
    drawn = squares.argsort(axis=2)[..., 1:4]
    kept = (drawn[..., None] == true[:, None]).any(axis=3).mean(axis=(1, 2))
    for go, share in (("best", kept.max()), ("worst", kept.min())):
        assert readouts(cloud(groups="animals", go=go))["view-neighbors"] == f"{share:.0%}"


def test_the_extremes_of_the_opening_cloud_are_those_of_trying_every_whole_degree():
    found = [readouts(cloud(go=go))["view-neighbors"] for go in ("best", "worst")]
    assert found == ["45%", "20%"]


def test_the_worst_impostor_is_the_nearest_on_screen_with_the_highest_true_rank():
    view = cloud(go="impostor")
    flat = on_screen(view.scene.dots.positions, (view.settings.turn, view.settings.tilt))
    orders = nearest(vectors_of(view), 39, "cosine")
    ranks = [list(order).index(j) + 1 for order, [j] in zip(orders, nearest(flat, 1), strict=True)]
    assert ranks[view.scene.selected] == max(ranks)
    assert f"number {max(ranks)} of 39" in view.sentences[0]


def test_a_typed_word_is_added_and_selected_whatever_its_case():
    view = cloud(add=" King ")
    assert (view.settings.added, view.settings.word) == (("king",), "king")


def test_an_unknown_word_gets_suggestions_and_changes_nothing():
    view = cloud(add="tigerr", word="pizza")
    assert "tiger" in picks(view, "suggestions")
    assert (view.refused, view.notes) == ({"add": "Not among the 10,133 words: “tigerr”."}, [])
    assert (view.settings.added, view.settings.word) == ((), "pizza")


def test_typing_offers_completions():
    assert "dinosaur" in cloud(typed="Dino").options["add"]


def test_the_selected_added_word_can_be_removed():
    [removal] = next(each for each in cloud(add="king").picks if each.name == "added-words").buttons
    assert "king" not in cloud(**removal.changes).scene.dots.labels


def test_switching_off_the_selected_words_group_selects_a_shown_word():
    assert cloud(groups="food").settings.word == "pizza"


@pytest.mark.parametrize(("added", "count"), [("", 0), ("king", 1), ("king,queen", 2)])
def test_very_few_words_give_a_sensible_figure(added, count):
    view = cloud(groups="", added=added)
    assert view.scene.dots.positions.shape == (count, 3)
    assert np.isfinite(view.scene.dots.positions).all()
    assert "nan" not in repr([view.readouts, view.description])


def test_one_component_on_two_axes_is_counted_once():
    view = cloud(across=1, up=1, deep=1)
    assert readouts(view)["variance-kept"] == f"{cloud().readouts[0].shares[0][1]:.1%}"
    assert view.notes


def test_added_words_are_limited():
    view = cloud(added=",".join(hd.words().labels[:300]))
    assert len(view.settings.added) == MOST_ADDED
    assert "At most" in view.notes[0]


def test_a_word_too_many_is_refused_and_pushes_no_other_out():
    words = hd.words().labels[1000:1100]
    view = cloud(added=",".join(words), add="volcano")
    assert view.settings.added == words
    assert "At most 100" in view.refused["add"]


def test_an_unknown_word_in_an_address_gets_a_note_and_suggestions():
    view = cloud(word="tigerr", added="king,xqz")
    assert (view.settings.added, view.refused) == (("king",), {})
    assert "“xqz” and “tigerr”" in view.notes[0]
    assert "tiger" in picks(view, "suggestions")


def test_bad_values_fall_back_with_a_note_each():
    view = cloud(tilt="steep", groups="planets", colour="red")
    assert view.settings == cloud().settings
    assert len(view.notes) == 3
