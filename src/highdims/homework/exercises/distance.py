"""Random points in many dimensions: how fast distances, lengths and angles close up."""

from highdims.figures.distance.distances import POINTS
from highdims.figures.kit.view import View
from highdims.homework.dice import Dice, require
from highdims.homework.exercise import Bench, Exercises, Task
from highdims.homework.goals import Band, InFigure, Verdict, about, shown, value

EXERCISES = Exercises()

_SHAPES = {"cube": "in a cube", "gaussian": "in a Gaussian cloud", "sphere": "on a sphere"}
_BETWEEN_STOPS = "The slider lands on round numbers. Type any other in the box beside it."


def _near(dimensions: int) -> str:
    return f"{dimensions:,} dimensions, or near that"


@EXERCISES.add(
    "contrast",
    "Nearest and farthest",
    "ring",
    "Find the dimension at which the farthest point is only so much farther than the nearest.",
)
def _contrast(dice: Dice, bench: Bench) -> Task:
    def excess(view: View) -> float:
        return 100 * (value(view, "farthest") / value(view, "nearest") - 1)

    start, dimensions = {"query": dice.whole(0, POINTS - 1)}, dice.scale(15, 700)
    found = bench.see(start, dimensions=dimensions)
    band = Band.around(excess(found), excess(found) / 10, 0, "%")

    def judge(view: View) -> Verdict:
        what = f"In {view.settings.dimensions:,} dimensions, the excess of the farthest"
        return band.judged(what, excess(view) if value(view, "nearest") else 1e4)

    return Task(
        f"Find a number of dimensions at which the farthest point is {band} farther from "
        "the query than the nearest is.",
        start,
        InFigure({"dimensions": dimensions}, _near(dimensions), judge),
        ["Divide Farthest by Nearest. A ratio of 1.25 means 25% farther.", _BETWEEN_STOPS],
        f"In {dimensions:,} dimensions the two are {shown(found, 'nearest')} and "
        f"{shown(found, 'farthest')}. Both grow with the dimension, but the gap between them "
        "hardly does.",
        controls=["dimensions"],
        hidden=["contrast"],
    )


@EXERCISES.add(
    "spread",
    "Distances crowd together",
    "distances",
    "Find the dimension at which distances have a given spread.",
)
def _spread(dice: Dice, bench: Bench) -> Task:
    shape, dimensions = dice.pick(_SHAPES), dice.scale(8, 900)
    start = {"shape": shape, "seed": dice.whole(1, 20)}
    spread = value(bench.see(start, dimensions=dimensions), "spread")
    band = Band.around(spread, spread / 30, 1, "%")
    return Task(
        f"These points lie at random {_SHAPES[shape]}. Find a number of dimensions at which the "
        f"spread of their distances is {band}.",
        start,
        InFigure({"dimensions": dimensions}, _near(dimensions), band.of("spread", "The spread")),
        ["Four times the dimensions give half the spread.", _BETWEEN_STOPS],
        f"The spread falls like 1 ÷ √dimensions, here about {spread * dimensions**0.5:.0f}% ÷ "
        f"√{dimensions}: a long sum averages its luck away.",
        controls=["dimensions"],
    )


@EXERCISES.add(
    "square-root",
    "Beyond the slider",
    "distances",
    "Find the law of the spread, and use it for a dimension that the figure cannot reach.",
)
def _square_root(dice: Dice, bench: Bench) -> Task:
    shape, wanted = dice.pick(_SHAPES), dice.whole(8, 45) / 100
    start = {"shape": shape, "dimensions": 100}
    spread = value(bench.see(start), "spread")
    factor = spread / wanted
    slips = {100 * factor: "Ten times the dimensions do not give a tenth of the spread. Try it."}
    return Task(
        f"For random points {_SHAPES[shape]}, at how many dimensions does the spread fall to "
        f"±{wanted:.2f}%? That is beyond the slider, so find the rule first.",
        start,
        about(100 * factor**2, 0.15, "dimensions", slips),
        [
            "Compare the spread at 10 and at 1,000 dimensions.",
            f"To divide the spread by k takes k² times the dimensions. From 100 dimensions, k is "
            f"{spread} ÷ {wanted:.2f}.",
        ],
        f"In 100 dimensions it is ±{spread}%, and it falls like 1 ÷ √dimensions. So it takes "
        f"100 × ({spread} ÷ {wanted:.2f})².",
        controls=["dimensions"],
    )


@EXERCISES.add(
    "ruler",
    "Another ruler only buys time",
    "distances",
    "Find the dimension at which another metric is as crowded as the Euclidean one.",
)
def _ruler(dice: Dice, bench: Bench) -> Task:
    metric, name, later = dice.pick([("cosine", "cosine", 2.85), ("manhattan", "Manhattan", 1.43)])
    first = dice.scale(12, 250)
    start, dimensions = {"dimensions": first}, round(first * later)
    spread = value(bench.see(start), "spread")
    band = Band.around(spread, spread / 25, 1, "%")

    def judge(view: View) -> Verdict:
        if view.settings.metric != metric:
            return Verdict(False, f"The metric is not yet {name}.")
        what = f"In {view.settings.dimensions:,} dimensions, the {name} spread"
        return band.judged(what, value(view, "spread"))

    return Task(
        f"In {first} dimensions, Euclidean distances in a cube spread by ±{spread}%. Someone hopes "
        f"that {name} distance escapes this. Switch to it, and find a number of dimensions at "
        f"which its spread is as small, {band}.",
        start,
        InFigure(
            {"metric": metric, "dimensions": dimensions}, f"{name}, {_near(dimensions)}", judge
        ),
        [
            "Switch the metric first, and see by what factor the spread has changed.",
            "It takes the square of that factor in dimensions to undo it. " + _BETWEEN_STOPS,
        ],
        f"At about {later:.1f} times the dimensions, {name} distance is just as crowded. It too "
        "adds up a term for each dimension, so it too averages luck away.",
        controls=["dimensions", "metric"],
    )


@EXERCISES.add(
    "shell",
    "Where a bell curve keeps its points",
    "shell",
    "Find how far Gaussian points lie from their center, and extrapolate.",
)
def _shell(dice: Dice, bench: Bench) -> Task:
    dimensions = 100 * dice.scale(15, 900)
    slips = {float(dimensions): "That is the mean squared distance.", 0: "The middle is empty."}
    return Task(
        "Each coordinate of these points is a bell curve around 0, with a standard deviation of 1. "
        f"How far from the center will a typical point be in {dimensions:,} dimensions? That is "
        "beyond the slider, so find the rule first.",
        {},
        about(dimensions**0.5, 0.03, slips=slips),
        [
            "Read the mean distance at 25, 100 and 400 dimensions.",
            "By Pythagoras, the squared distance is a sum of one square for each dimension. Each "
            "is 1 on average.",
        ],
        f"√{dimensions:,} = {dimensions**0.5:.1f}, and nearly all points are within 2 of that: a "
        "thin shell, with nothing in the middle.",
        controls=["dimensions"],
    )


@EXERCISES.add(
    "right-angles",
    "Nearly at right angles",
    "angles",
    "Find the dimension at which most random directions are within so much of a right angle.",
)
def _right_angles(dice: Dice, bench: Bench) -> Task:
    def deviation(view: View) -> float:
        return float(shown(view, "angle").partition("±")[2].strip("\xa0°"))

    dimensions = dice.scale(12, 700)
    wanted = deviation(bench.see({}, dimensions=dimensions))
    band = Band.around(wanted, wanted / 30, 1, "°")

    def judge(view: View) -> Verdict:
        what = f"In {view.settings.dimensions:,} dimensions, the standard deviation"
        return band.judged(what, deviation(view))

    return Task(
        f"Find a number of dimensions at which about two thirds of all pairs of random directions "
        f"meet at an angle between {90 - wanted:.1f}° and {90 + wanted:.1f}°. Come within "
        f"{band.high - wanted:.1f}° of both.",
        {},
        InFigure({"dimensions": dimensions}, _near(dimensions), judge),
        [
            "About two thirds lie within one standard deviation of the mean, the number after ±.",
            f"You need ± {wanted:.1f}°. " + _BETWEEN_STOPS,
        ],
        "The angles are 90° ± 57° ÷ √dimensions. In many dimensions, unrelated directions are "
        "nearly at right angles.",
        controls=["dimensions"],
    )


@EXERCISES.add(
    "clusters",
    "Clusters survive",
    "clusters",
    "Find a dimension at which a search can still find the cluster, but little inside it.",
)
def _clusters(dice: Dice, bench: Bench) -> Task:
    dimensions = dice.scale(20, 900)
    found = bench.see({}, dimensions=dimensions)
    inside = value(found, "inside")
    require(inside < 1.9)
    band = Band.around(inside, (inside - 1) / 8, 2, "×")
    return Task(
        "Find a number of dimensions at which the query’s contrast inside its own cluster has "
        f"fallen to {band}. Watch what its contrast among all points does meanwhile.",
        {},
        InFigure(
            {"dimensions": dimensions},
            _near(dimensions),
            band.of("inside", "The contrast inside the cluster"),
        ),
        ["Inside a cluster the points are random, so more dimensions lower it.", _BETWEEN_STOPS],
        f"In {dimensions} dimensions it is {shown(found, 'inside')}, while among all points it is "
        f"still {shown(found, 'overall')}. Which cluster is nearest stays meaningful; which of its "
        "points is nearest does not.",
        controls=["dimensions"],
    )
