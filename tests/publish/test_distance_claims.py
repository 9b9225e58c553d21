"""What the lesson on distance says in words, where no number of its own shows it."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from highdims.figures.distance import angles, clusters, ring
from highdims.figures.distance.word_samples import as_made
from highdims.publish.facts.distance import facts
from highdims.publish.figure_block import checked_view
from highdims.publish.questions import number
from highdims.readers.words import SHIPPED


def shown(figure, **changes):
    return {each.name: number(each.value) for each in checked_view(figure, changes).readouts}


def test_wherever_you_stand_all_points_are_far_and_about_equally_far():
    table = np.sort(squareform(pdist(ring.SCATTER.points(1000))), axis=1)[:, 1:]
    assert table.min() > 10 * shown("ring")["farthest"]
    assert (table[:, -1] / table[:, 0]).max() < 1.15


def test_the_gaussians_shell_lies_at_the_root_of_the_dimension_and_is_empty_inside():
    assert shown("shell", dimensions=100) == {"middle": 0, "radius": pytest.approx(10, abs=0.2)}


def test_one_standard_deviation_holds_two_angles_in_three_and_three_hold_nearly_all():
    found = np.degrees(np.arccos(1 - pdist(angles.SCATTER.points(1000), "cosine")))
    within = np.mean(abs(found - 90) < found.std())
    assert shown("angles", dimensions=1000)["within"] == pytest.approx(100 * within, abs=1)
    assert within == pytest.approx(2 / 3, abs=0.03)
    assert np.mean(abs(found - 90) < 3 * found.std()) > 0.99


def test_a_search_finds_the_right_cluster_but_inside_it_nearest_means_as_little_as_before():
    table = squareform(pdist(clusters.SCATTER.points(1000)))
    assert (table.argsort(axis=1)[:, 1] % 5 == np.arange(len(table)) % 5).all()
    found = shown("clusters", dimensions=1000)
    assert found["overall"] > 3
    assert found["inside"] <= shown("ring", dimensions=1000)["contrast"]


def test_words_look_like_the_fakes_in_a_sample_and_gain_most_from_the_whole_vocabulary():
    few, every = shown("standouts", words=300), shown("standouts")
    gains = {name: few[name] - every[name] for name in few}
    assert facts(SHIPPED)["words"]["look_alike"]
    assert gains.pop("real-nearest") > 2 * max(gains.values())


def test_the_sampled_queries_give_the_average_over_every_word():
    vectors, shares = SHIPPED.space().vectors, []
    for some in np.array_split(vectors, 20):
        table = np.sqrt(np.maximum(2 - 2 * some @ vectors.T, 0))
        shares += list(np.partition(table, 1)[:, 1] / table.mean(axis=1))
    assert shown("standouts")["real-nearest"] == round(100 * np.mean(shares)) == 56


def test_the_coordinates_that_are_called_dependent_are_the_models_own_and_correlated():
    assert as_made(SHIPPED) == "384"
    columns = SHIPPED.space(384).vectors.T
    links = 1 - pdist(columns[columns.any(axis=1)][::4], "correlation")
    assert links.std() > 5 / len(SHIPPED.labels) ** 0.5  # Five times what chance would give.
    found = shown("standouts", dimensions=384)
    assert found["shuffled-nearest"] > found["real-nearest"] + 20


def test_the_mean_cosine_is_zero_only_through_centering():
    made = shown("cosines", dimensions=384)
    assert (made["mean"], shown("cosines")["mean"]) == (0.21, 0)
    assert made["high"] > 50
    assert shown("cosines", dimensions=384, centered="on")["mean"] == 0
