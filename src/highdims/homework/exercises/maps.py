"""t-SNE and UMAP: what a map invents, and how to catch it."""

from highdims.figures.kit.numbers import number, ordinal, times
from highdims.figures.kit.view import View
from highdims.figures.maps import digits, noise, recipes, truths, words
from highdims.figures.maps.films import settled
from highdims.figures.maps.recipes import Recipe
from highdims.figures.maps.truths import NEAR, POINTS, not_far
from highdims.homework.dice import Dice, require
from highdims.homework.exercise import Bench, Exercises, Task
from highdims.homework.goals import Band, InFigure, Verdict, about, any_of, shown, value
from highdims.maths.distortion import distances, gap_around, islands, ranks_from

EXERCISES = Exercises()

_METHODS = {"tsne": "t-SNE", "umap": "UMAP"}


def _seed(dice: Dice) -> int:
    """One of a few, so that a class's answer key makes few maps. What is asked varies more."""
    return dice.whole(1, 2)


@EXERCISES.add(
    "islands",
    "An island that is not there",
    "map-noise",
    "In a map of pure noise, find the most convincing island, and see its gap in truth.",
)
def _islands(dice: Dice, bench: Bench) -> Task:
    seed, method, at = dice.whole(1, 3), dice.pick(_METHODS), dice.whole(0, 1)
    recipe, of = Recipe(noise.METHODS[method][at], seed, "random"), ("low", "middle")[at]
    table = distances(settled(truths.noise(2), recipe))
    found = islands(table)
    require(len(found) >= 4)
    gaps = [gap_around(table, rows) for rows in found]
    start, solution = (
        {"seed": seed, "method": method, "of": of},
        {"island": 1 + gaps.index(max(gaps))},
    )
    best = bench.see(start, **solution)
    require(value(best, "gap") > 2 * value(best, "true-gap"))

    def judge(view: View) -> Verdict:
        if view.settings.of != of or shown(view, "gap") == "–":
            return Verdict(False, f"Tap an island of the map “{recipe.title}”.")
        wider = sum(number(times(gap)) > value(view, "gap") for gap in gaps)
        said = f"This island’s gap is {shown(view, 'gap')} on the map"
        if wider:
            return Verdict(False, f"{said}. Of the {len(gaps)} islands, {wider} can beat that.")
        return Verdict(True, f"{said}, and {shown(view, 'true-gap')} in truth.")

    return Task(
        f"These points are pure noise. On the map “{recipe.title}”, find the island that is set "
        "apart by the widest gap. Then see where its points truly lie.",
        start,
        InFigure(
            solution,
            f"The island with a gap of {shown(best, 'gap')} on the map and "
            f"{shown(best, 'true-gap')} in truth",
            judge,
        ),
        [
            "Tap a dot of that map, and read “Gap on the map”.",
            "An island’s gap is to the nearest dot outside it. “Follow an island” visits them all.",
        ],
        "Even the most convincing island is nothing in truth. A method that heeds only a few "
        "neighbors makes islands out of chance.",
        controls=["island", "of", "buttons"],
    )


@EXERCISES.add(
    "sizes",
    "What sets a cluster’s size",
    "map-sizes",
    "Find what really sets a cluster’s width on a map: its number of points.",
)
def _sizes(dice: Dice, bench: Bench) -> Task:
    wider, method = dice.pick((4, 8)), dice.pick(_METHODS)
    count = dice.pick((30, 40, 50, 60, 70, 110, 130, 150))
    drawn = value(bench.see({"wider": wider}, count=count), f"{method}-width")
    band = Band.around(drawn, drawn / 12, 2 if drawn < 1.8 else 1, "×")
    return Task(
        f"Cluster B is truly {wider} times as wide as A. Without changing that, make "
        f"{_METHODS[method]} draw it {band} as wide as A.",
        {"wider": wider},
        InFigure(
            {"count": count},
            f"{count} points in B",
            band.of(f"{method}-width", f"B’s width ÷ A’s by {_METHODS[method]}"),
        ),
        [
            "A map gives every point about the same room, however crowded it truly is.",
            f"So B needs {'fewer' if drawn < 1 else 'more'} points than A.",
        ],
        "A cluster’s size on a map tells how many points it has, and next to nothing of its width.",
        controls=["count"],
    )


@EXERCISES.add(
    "gaps",
    "How wrong is the gap?",
    "map-gaps",
    "Work out by how much a reader who trusts a map would misjudge a distance.",
)
def _gaps(dice: Dice, bench: Bench) -> Task:
    start = {"farther": dice.whole(3, 8), "seed": 1}
    name, seed = dice.pick([("first", 1), ("second", 2), ("third", 3)])
    view, apart = bench.see(start), dice.whole(11, 60)
    true, drawn = value(view, "true-gap"), value(view, f"{name}-gap")
    require(true > 1.5 * drawn)
    slips = {
        apart * true: "That is the true distance. Take away what the reader would believe.",
        apart * drawn: "That is what the reader would believe. How far is it from the truth?",
    }
    return Task(
        f"Suppose that clusters A and B are {apart} units apart. A reader takes the map “Seed "
        f"{seed}” to be to scale, and works out the distance from B to C from it. By how many "
        "units do they fall short of the truth?",
        start,
        about(apart * (true - drawn), 0.02, "units", slips),
        [
            "Under each picture stands the distance from B to C, divided by that from A to B.",
            f"Multiply {apart} by the true ratio and by the map’s, and compare.",
        ],
        f"It is {apart} × {true:g} = {apart * true:g}, and they would say {apart} × {drawn:g} = "
        f"{apart * drawn:.1f}. No point has a neighbor in another cluster, so the method is never "
        "told how far apart they are.",
    )


@EXERCISES.add(
    "tears",
    "Tear the rings",
    "map-tears",
    "Find the perplexity at which a map tears a given number of neighbors apart.",
)
def _tears(dice: Dice, bench: Bench) -> Task:
    start, perplexity = {"seed": _seed(dice), "perplexity": 20}, dice.whole(2, 7)
    found = bench.see(start, perplexity=perplexity)
    torn = value(found, "torn")
    require(torn >= 8)
    band = Band.around(torn, torn / 20, 0)
    return Task(
        f"Find a perplexity at which this map of two linked rings tears apart {band} pairs of "
        "true neighbors.",
        start,
        InFigure(
            {"perplexity": perplexity},
            f"Perplexity {perplexity}",
            band.of("torn", "The number of torn pairs"),
        ),
        [
            "Perplexity is about how many neighbors each point holds on to.",
            "With few, a ring falls into pieces. Any whole number can be typed in the box.",
        ],
        f"It tears {torn:.0f} pairs, though it keeps {shown(found, 'kept')} of all neighbors. A "
        "break on a map need not be a break in the data.",
        controls=["perplexity"],
    )


@EXERCISES.add(
    "false-neighbor",
    "Ask the vectors",
    "map-words",
    "On a map of words, find one whose nearest dot is not a true neighbor.",
)
def _false_neighbor(dice: Dice, bench: Bench) -> Task:
    start = {"seed": _seed(dice), "method": dice.pick(_METHODS)}
    space, truth = words.chosen(bench.vocabulary)
    require(len(space) > 4 * NEAR)
    places = settled(truth, recipes.recipe_of(bench.settings(start), len(space)))
    group = dice.pick(bench.vocabulary.groups)
    members = bench.vocabulary.groups[group]

    def rank(word: str) -> int:
        row = space.labels.index(word)
        return int(ranks_from(truth.points, row)[ranks_from(places, row).argsort()[1]])

    answers = [word for word in members if rank(word) > NEAR]
    require(0 < len(answers) <= len(members) / 2)

    def judge(view: View) -> Verdict:
        word = view.settings.word
        said = f"The nearest to “{word}” on the map is truly its {ordinal(rank(word))}."
        return Verdict(word in answers, said + " It is in another group." * (word not in members))

    return Task(
        f"In the group “{group}”, find a word whose nearest dot on this map is not one of its "
        f"{NEAR} true neighbors.",
        start | {"word": dice.pick(word for word in members if word not in answers)},
        InFigure({"word": answers[0]}, any_of(answers), judge),
        [
            "Tap words in the close-up. Under it stands the true rank of the nearest dot.",
            "Try words at the edge of their group, or far from it.",
        ],
        "Nothing on the map tells this pair from true neighbors. Only the vectors can.",
        controls=["word"],
    )


@EXERCISES.add(
    "stray-digit",
    "A digit in the wrong place",
    "map-digits",
    "On a map of handwriting, find an image that lies beside another digit.",
)
def _stray_digit(dice: Dice, bench: Bench) -> Task:
    start = {"seed": _seed(dice), "method": dice.pick(_METHODS), "colored": "on"}
    truth, labels = digits.handwriting()
    places = settled(truth, recipes.recipe_of(bench.settings(start), POINTS))
    beside = labels[not_far(places)[:, 0]]
    strays = [row for row in range(POINTS) if beside[row] != labels[row]]
    digit = dice.pick(dict.fromkeys(int(labels[row]) for row in strays))
    answers = [row + 1 for row in strays if labels[row] == digit]

    def judge(view: View) -> Verdict:
        image = view.settings.image
        said = (
            f"Image {image} shows {labels[image - 1]}, and its nearest shows {beside[image - 1]}."
        )
        return Verdict(image in answers, said)

    truly = labels[truth.not_far[answers[0] - 1, 0]]
    return Task(
        f"Find an image of the digit {digit} whose nearest on this map is another digit, and "
        "select it.",
        start,
        InFigure({"image": answers[0]}, "Image " + " or ".join(map(str, answers)), judge),
        [
            f"Look for the color of the {digit}s among dots of another color, or at its border.",
            f"One of them lies beside a {beside[answers[0] - 1]}, and its number is from "
            f"{answers[0] // 10 * 10} to {answers[0] // 10 * 10 + 9}.",
        ],
        f"The true nearest of image {answers[0]} shows {truly}, so "
        + ("the map is to blame." if truly == digit else "here the handwriting is to blame.")
        + " Compare the two columns before you blame either.",
        controls=["image", "colored"],
    )
