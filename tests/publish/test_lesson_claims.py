"""What the lessons say in words, where no number of theirs shows it."""

import inspect
import re
from html import unescape

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import highdims as hd
from highdims.base.work import finish
from highdims.figures.kit.answer import message
from highdims.figures.projection import best_line, iteration, layouts
from highdims.maths.concentration import measuring
from highdims.maths.cooccurrence import beside, count_table
from highdims.maths.distance_tables import pairs
from highdims.maths.faithfulness import judged
from highdims.maths.inertia_axes import positions, principal_axes
from highdims.maths.iteration import orthogonal_iteration
from highdims.maths.pca import pca_steps, principal_components
from highdims.maths.scatter import Scatter
from highdims.publish import course_words
from highdims.publish.figure_block import checked_view
from highdims.publish.lessons import Page, about
from highdims.publish.questions import number
from highdims.readers.words import SHIPPED


def shown(figure, name, **changes):
    return number({r.name: r.value for r in checked_view(figure, changes).readouts}[name])


def text_of(page):
    """The prose, without listings of code."""
    html = page.html(lambda name: "<figure></figure>")
    return " ".join(re.sub("(?s)<pre.*?</pre>|<[^>]*>", "", html).split())


def test_the_heading_hides_just_what_the_clouds_bar_hides():
    hidden = re.search(r"hidden ([\d.]+%)", message("cloud", checked_view("cloud", {}))["html"])[1]
    assert f"still hides {hidden} of" in text_of(Page(about("projection"), SHIPPED))


def test_the_best_and_worst_lines_share_all_the_variance_and_a_thin_cloud_needs_one():
    shares = best_line.cloud(0, 40)[1]
    assert shares.max() + shares.min() == pytest.approx(1)
    assert best_line.cloud(0, 10)[1].max() > 0.98
    assert best_line.cloud(0, 100)[1] == pytest.approx(0.5)


def test_the_recipe_in_words_is_the_step_that_the_figure_takes():
    points = SHIPPED.shown(SHIPPED.opening_groups).vectors.astype(float)
    points -= points.mean(axis=0)
    steps = pca_steps(points, 2)
    sums = [sum(point * (point @ way) for point in points) for way in next(steps).directions]
    after = next(steps).directions
    assert sums @ after.T @ after == pytest.approx(np.array(sums))


def test_another_start_ends_at_the_same_picture():
    first, second = (iteration.run(SHIPPED, SHIPPED.opening_groups, 0, seed) for seed in (0, 1))
    assert first.places[-1] == pytest.approx(second.places[-1], abs=1e-5)


def test_pca_iterates_at_every_size():
    words = hd.words(384).vectors
    assert min(hd.pca(some).iterations for some in (words[:40], words[:1000, :20], words)) > 1


def test_tsne_draws_one_true_distance_in_very_different_lengths():
    groups = SHIPPED.opening_groups
    true = pdist(SHIPPED.shown(groups).vectors)
    drawn = pdist(finish(layouts.layouts(SHIPPED, groups, 0))["tsne"].places)
    alike = drawn[abs(true / np.median(true) - 1) < 0.03]
    assert alike.max() > 2 * alike.min()


def test_a_hundred_times_the_dimensions_leave_a_tenth_of_the_spread():
    ten, thousand = (shown("distances", "spread", dimensions=d) for d in (10, 1000))
    assert thousand == pytest.approx(ten / 10, rel=0.1)
    assert shown("distances", "spread", dimensions=1000, seed=1) == pytest.approx(thousand, rel=0.1)


@pytest.mark.parametrize(
    "change",
    [
        *({"shape": shape} for shape in ("gaussian", "sphere")),
        *({"metric": metric} for metric in ("manhattan", "maximum", "cosine")),
        {"points": 500},
    ],
)
def test_no_other_shape_ruler_or_crowd_helps(change):
    assert shown("distances", "contrast", dimensions=1000, **change) < 1.25


def test_in_a_thousand_dimensions_gaps_fill_the_cube_and_angles_are_right():
    assert np.quantile(pairs(finish(Scatter("cube", 160, 0).table(1000, "maximum"))), 0.01) > 0.9
    cosines = 1 - pairs(finish(Scatter("sphere", 160, 0).table(1000, "cosine")))
    assert np.quantile(abs(np.degrees(np.arcsin(cosines))), 0.99) < 5


def test_clusters_keep_their_contrast():
    assert (
        min(shown("distances", "contrast", dimensions=d, shape="clusters") for d in (1e3, 1e4)) > 3
    )


def test_the_standard_words_bear_out_every_finding_that_is_conditional():
    text = text_of(Page(about("distance"), SHIPPED)) + text_of(Page(about("projection"), SHIPPED))
    for claim in ("too, only less", "how can search work", "more than PCA"):
        assert claim in text


@pytest.mark.parametrize(("count", "dimensions"), [(5, 2), (6, 3), (36, 50), (30, 700)])
def test_a_course_of_random_vectors_gets_no_finding_of_the_standard_words(count, dimensions):
    random = np.random.default_rng(0)
    vectors = random.standard_normal((count, dimensions)) * random.uniform(1, 90, (count, 1))
    names = [f"w{row}" for row in range(count)]
    groups = {"one": names[:2], "two": names[2:]}
    words = course_words.own(hd.Space(vectors, names), "mine.npy", "").grouped(groups)
    own = words.vocabulary()
    pages = [Page(about("projection"), own), Page(about("distance"), own)]
    text = " ".join(map(text_of, pages))
    for figure, changes in pages[0].prompts:
        assert message(figure, checked_view(figure, changes, own))["description"]
    assert len(checked_view("layouts", {"distances": "tsne"}, own).readouts) == 3
    assert not re.search(r"tiger|animals|384|\bnan\b|None", text)
    assert "how can search work" not in text
    assert ("fit in three dimensions" in text) == (dimensions <= 3)


@pytest.mark.parametrize(
    ("lesson", "functions"),
    [
        ("projection", [orthogonal_iteration, principal_components, judged]),
        ("distance", [measuring]),
        ("correspondence", [positions, principal_axes, beside, count_table]),
    ],
)
def test_the_code_that_a_lesson_prints_is_the_code_that_runs(lesson, functions):
    html = Page(about(lesson), SHIPPED).html(lambda name: "<figure></figure>")
    printed = re.findall("</small>\\s*<pre[^>]*><code>(.*?)</code>", html, re.S)
    assert [unescape(code) + "\n" for code in printed] == list(map(inspect.getsource, functions))
