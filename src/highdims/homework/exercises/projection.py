"""Shadows: what a projection loses, and how PCA chooses one."""

import math
from itertools import permutations

import numpy as np

from highdims.base.work import finish
from highdims.figures.kit.numbers import counted, listed, ordinal, percent, signed
from highdims.figures.kit.view import Scene, View
from highdims.figures.kit.word_map import FEWEST_WORDS
from highdims.figures.projection import best_line, iteration, layouts, overlap, solid, spectrum
from highdims.homework.dice import Dice, require
from highdims.homework.exercise import Bench, Exercises, Task
from highdims.homework.goals import Band, InFigure, Number, Verdict, any_of, shown, value
from highdims.maths.distortion import ranks_from
from highdims.maths.views import Camera, around, on_screen

EXERCISES = Exercises()

_CAMERA = ("turn", "tilt")


def _enough_words(dice: Dice, bench: Bench) -> tuple[str, ...]:
    groups = bench.groups(dice)
    vectors = bench.vocabulary.shown(groups).vectors
    require(len(np.unique(vectors, axis=0)) >= 2 * FEWEST_WORDS and vectors.shape[1] > 3)
    return groups


def _looking(camera: Camera) -> dict[str, int]:
    return dict(zip(_CAMERA, map(round, camera), strict=True))


def _told(camera: Camera) -> str:
    return "Turn {turn}° and Tilt {tilt}°".format(**_looking(camera)).replace("-", "−")


@EXERCISES.add(
    "shadow",
    "What a shadow keeps",
    "solid",
    "Tip a brick until its shadow keeps a given share of a squared distance.",
)
def _shadow(dice: Dice, bench: Bench) -> Task:
    tip = dice.whole(20, 72)
    share = math.cos(math.radians(tip)) ** 2
    band = Band.around(100 * share, 2, 0, "%")

    def judge(view: View) -> Verdict:
        kept = (value(view, "shadow-gap") / value(view, "true-gap")) ** 2
        what = f"With shadows {shown(view, 'shadow-gap')} apart, the share kept"
        return band.judged(what, 100 * kept)

    return Task(
        "Variance is made of squared distances. Turn the brick until the shadow keeps "
        f"{band} of the squared distance between the two marked corners.",
        {"tip": 0, "swing": dice.whole(-60, 60)},
        InFigure({"tip": tip}, f"Tip {tip}°, up or down, at any Swing", judge),
        [
            "Only one of the two sliders changes the gap between the shadows.",
            f"Multiply {solid.DIAGONAL:.1f}² by the share. The root of that is the gap you need.",
        ],
        f"A gap of {solid.DIAGONAL * share**0.5:.1f} cm keeps {percent(share, 0)}. The rest is the "
        "squared difference in height, which no shadow shows. So a shadow can only shorten.",
        controls=["tip", "swing"],
    )


def _place_on_screen(scene: Scene, camera: Camera, word: int, other: int) -> int:
    return int(ranks_from(on_screen(scene.dots.positions, camera), word)[other])


def _lined_up(scene: Scene, word: int, other: int) -> Camera:
    """Seen along the line that joins them, any two points coincide."""
    line = scene.dots.positions[other] - scene.dots.positions[word]
    x, y, z = line if line[2] >= 0 else -line
    turn, tilt = math.atan2(-x, z), math.atan2(y, math.hypot(x, z))
    return round(math.degrees(turn)), round(math.degrees(tilt))


@EXERCISES.add(
    "impostor",
    "Make an impostor",
    "cloud",
    "Turn the cloud until two unrelated words are neighbors on screen.",
)
def _impostor(dice: Dice, bench: Bench) -> Task:
    groups = _enough_words(dice, bench)
    labels = bench.vocabulary.shown(groups).labels
    word = dice.whole(0, len(labels) - 1)
    start = {"groups": ",".join(groups), "word": labels[word]}
    opening = bench.see(start)
    scene = opening.scene
    assert scene
    opening_camera = opening.settings.turn, opening.settings.tilt

    def is_fair(other: int) -> bool:
        """It is not there already, and a finger can find the view."""
        near = around(_lined_up(scene, word, other), 3)
        return _place_on_screen(scene, opening_camera, word, other) > 5 and all(
            abs(each[1]) < 80 and _place_on_screen(scene, each, word, other) == 1 for each in near
        )

    strangers = (row for row, rank in enumerate(scene.ranks) if rank > len(labels) / 3)
    other = dice.pick(filter(is_fair, strangers))
    camera = _lined_up(scene, word, other)
    pair, truly = f"“{labels[other]}” is", ordinal(scene.ranks[other])

    def judge(view: View) -> Verdict:
        place = _place_on_screen(scene, (view.settings.turn, view.settings.tilt), word, other)
        nearest = "nearest" if place == 1 else f"{ordinal(place)} nearest"
        return Verdict(place == 1, f"On screen, {pair} the {nearest} to “{labels[word]}”.")

    group = bench.vocabulary.shown(groups).metadata["group"][other]
    return Task(
        f"In truth {pair} only the {truly} nearest of these words to “{labels[word]}”. Find a "
        "view in which it is the very nearest on screen.",
        start,
        InFigure(_looking(camera), f"{_told(camera)}, or near that", judge),
        [
            f"“{labels[other]}” is in the group “{group}”. To see where it is, select it for "
            "a moment.",
            "Look along the line that joins the two words, so that one stands behind the other.",
            f"A Turn of about {signed(5 * round(camera[0] / 5), 0)}° will do. Now find the Tilt.",
        ],
        "Any two points coincide when you look along the line between them. So near on screen "
        "proves nothing, while far on screen is far in truth.",
        controls=[*_CAMERA, "word"],
        hidden=["vocabulary-neighbors", *(each.name for each in opening.readouts)],
    )


@EXERCISES.add(
    "two-as-one",
    "Two groups as one",
    "overlap",
    "Find a view in which two separate groups seem mixed.",
)
def _two_as_one(dice: Dice, bench: Bench) -> Task:
    first, second = dice.pick(permutations(bench.vocabulary.groups, 2))
    require(len(np.unique(bench.vocabulary.shown((first, second)).vectors, axis=0)) >= 8)
    pair = finish(overlap.pair(bench.vocabulary, (first, second)))
    require(pair.can_deceive)
    least = round(100 * (pair.truly + dice.whole(80, 95) / 100 * (pair.most - pair.truly)))
    start = {"first": first, "second": second, "turn": dice.whole(-20, 20), "tilt": 10}
    # Most pairs part along their first component, so one view from the side would serve a class.
    require(value(bench.see(start, turn=90, tilt=0), "mixed") < least)
    # The score jumps from degree to degree, and a lone lucky view could not be found by hand.
    near = (bench.see(start, **_looking(camera)) for camera in around(pair.camera, 3))
    require(sum(value(view, "mixed") >= least for view in near) >= 5)
    return Task(
        f"The groups “{first}” and “{second}” are apart: {percent(pair.truly, 0)} of their "
        f"words’ true neighbors are of the other group. Find a view in which at least {least}% "
        "are, on screen.",
        start,
        InFigure(
            _looking(pair.camera),
            f"{_told(pair.camera)} gives {percent(pair.most, 0)}; other views will do too",
            Band(least, 100, 0, "%").of("mixed", "The share mixed on screen"),
        ),
        [
            "The gap between the groups has a direction. Which direction can a screen not show?",
            "Put one group right behind the other, and then turn a few degrees at a time.",
            f"A Turn of about {signed(pair.camera[0], 0)}° will do. Now find the Tilt.",
        ],
        "The gap between the groups now lies in depth. Overlap in a picture is no evidence that "
        "groups overlap.",
        controls=_CAMERA,
        hidden=["verdict"],
    )


@EXERCISES.add(
    "best-line",
    "The first component, by hand",
    "best-line",
    "Turn a line to PC1 or PC2 of a flat cloud, by eye.",
)
def _best_line(dice: Dice, bench: Bench) -> Task:
    start = {"seed": dice.whole(1, 9999), "roundness": dice.pick((30, 35, 40, 45, 50))}
    points, shares = best_line.cloud(start["seed"], start["roundness"])
    name, keeps, turn = dice.pick([("first", "most", 0), ("second", "least", 90)])
    angle = (best_line.best_angle(points) + turn) % 180

    def judge(view: View) -> Verdict:
        off = abs((view.settings.angle - angle + 90) % 180 - 90)
        said = f"At {view.settings.angle}° the line keeps {shown(view, 'line-variance')}"
        how_far = "under 10°" if off < 10 else f"about {round(off, -1)}°"
        return Verdict(off <= 3, f"{said}." if off <= 3 else f"{said}, and is {how_far} off.")

    return Task(
        f"Turn the line to this cloud’s {name} principal component, to within 3°. The scores are "
        "hidden, so judge by the orange shadows.",
        start,
        InFigure({"angle": angle}, f"Angle {angle}°, give or take 3°", judge),
        [
            f"The {name} component of a flat cloud is the line that keeps the {keeps} variance.",
            "The first runs along the cloud’s length, and the second is at right angles to it.",
        ],
        f"The line at {angle}° keeps {percent(shares[angle])}, and the one at right angles to it "
        f"keeps the other {percent(1 - shares[angle])}.",
        controls=["angle"],
        hidden=["curve", "line-variance", "record", "data", "caption"],
    )


@EXERCISES.add(
    "variance-share",
    "From widths to variance",
    "best-line",
    "Work out the share of variance on a component from two standard deviations.",
)
def _variance_share(dice: Dice, bench: Bench) -> Task:
    long = dice.whole(11, 40)
    short = dice.pick(each for each in range(long) if 0.3 < each / long < 0.85)
    require(20 * short % long)  # Else the slider would give this very cloud.
    share = long**2 / (long**2 + short**2)
    slips = {
        long / (long + short): "That compares the widths. Variance is the square of a width.",
        1 - share: "That is what the second component keeps.",
        1 - (short / long) ** 2: "Divide by the whole variance, which is the sum of the two.",
    }
    return Task(
        f"A flat cloud has a standard deviation of {long} along its first principal component, "
        f"and of {short} along its second. What share of its variance does the first keep? Try "
        "your rule on the figure, whose Roundness is the second width as a share of the first.",
        {"seed": dice.whole(1, 9999), "roundness": 50},
        Number(share, 0.003, "%", slips),
        [
            "Variance is the square of the standard deviation.",
            "Variances along lines at right angles add up to the whole. At a Roundness of 50%, "
            "the best line keeps 2² ÷ (2² + 1²).",
        ],
        f"{long}² ÷ ({long}² + {short}²) = {percent(share)}.",
        controls=["angle", "roundness"],
        hidden=["curve", "record"],
    )


@EXERCISES.add(
    "steps",
    "How long PCA takes",
    "iteration",
    "Predict how many steps of the iteration shrink its error by a given factor.",
)
def _steps(dice: Dice, bench: Bench) -> Task:
    groups, spare = _enough_words(dice, bench), dice.whole(0, 2)
    rate = round(iteration.run(bench.vocabulary, groups, spare, 0).rate, 2)
    require(0.3 <= rate <= 0.9)
    power = dice.whole(4, 9)
    steps = power / -math.log10(rate)
    slips = {power / (1 - rate): "Each step multiplies the error; it does not subtract from it."}
    return Task(
        "In the long run, each step multiplies the error by the factor that the figure calls "
        f"“predicted”. At that rate, how many steps make the error {10**power:,} times smaller?",
        {"groups": ",".join(groups), "spare": spare, "step": 5},
        Number(steps, 1, "steps", slips),
        [
            f"After n steps the error has been multiplied by {rate:.2f} to the power n.",
            f"Take logarithms: n × log {rate:.2f} = log (1 ÷ {10**power:,}).",
        ],
        f"log {10**power:,} ÷ −log {rate:.2f} = {steps:.1f}. Each further digit of accuracy costs "
        f"the same {steps / power:.1f} steps.",
        controls=["step"],
        hidden=["kept", "step-variance"],
    )


@EXERCISES.add(
    "components",
    "How many components?",
    "spectrum",
    "Find the fewest components that keep a given share of the variance.",
)
def _components(dice: Dice, bench: Bench) -> Task:
    groups = _enough_words(dice, bench)
    kept = finish(spectrum.kept(bench.vocabulary, groups))
    totals, least = np.round(100 * kept.shares.cumsum(), 1), dice.whole(55, 95)
    count = int(np.searchsorted(totals, least)) + 1
    require(count <= len(totals))

    def judge(view: View) -> Verdict:
        taken = view.settings.components
        said = f"With {counted(taken, 'component')}, {shown(view, 'total')} is kept"
        if taken < count:
            return Verdict(False, f"{said}: {least - value(view, 'total'):.1f} points too little.")
        return Verdict(taken == count, f"{said}." if taken == count else f"{said}, but fewer do.")

    return Task(
        f"Find the fewest components that keep at least {least}% of the variance of these words "
        f"({listed(groups)}).",
        {"groups": ",".join(groups), "components": 3},
        InFigure({"components": count}, counted(count, "component"), judge),
        [
            "The shares of the components add up. Watch their running total.",
            "The slider skips some numbers. Type those in its box, or tap a bar.",
        ],
        f"It takes {count}, and they keep {percent(kept.of_all[count - 1], 0)} of the true "
        "neighbors among all words. A picture has room for three.",
        controls=["components"],
    )


@EXERCISES.add(
    "lost-neighbors",
    "The widest shadow is not the truest",
    "layouts",
    "Find a word whose neighbors t-SNE keeps and PCA loses.",
)
def _lost_neighbors(dice: Dice, bench: Bench) -> Task:
    groups = _enough_words(dice, bench)
    words = bench.vocabulary.shown(groups)
    found = finish(layouts.layouts(bench.vocabulary, groups, 0))
    tsne, pca = (np.rint(found[key].score.kept * found[key].score.k) for key in ("tsne", "pca"))
    kept = {word: (int(a), int(b)) for word, a, b in zip(words.labels, tsne, pca, strict=True)}
    chosen = dice.pick(row for row in range(len(words)) if tsne[row] >= pca[row] + 2)
    group, wanted = words.metadata["group"][chosen], kept[words.labels[chosen]]
    members = bench.vocabulary.groups[group]
    answers = [word for word in members if kept[word] == wanted]

    def judge(view: View) -> Verdict:
        word = view.settings.word
        said = "Of the true neighbors of “{}”, t-SNE keeps {} and PCA {}.".format(word, *kept[word])
        return Verdict(word in answers, said + " It is in another group." * (word not in members))

    return Task(
        f"In the group “{group}”, find a word of whose three true neighbors t-SNE keeps "
        f"{wanted[0]}, and PCA {f'only {wanted[1]}' if wanted[1] else 'none'}.",
        {"groups": ",".join(groups), "word": dice.pick(w for w in kept if w not in answers)},
        InFigure({"word": answers[0]}, any_of(answers), judge),
        [
            "Tap a word. Short orange lines mean that a layout has kept its neighbors.",
            "Try words that PCA draws in a crowd, where strangers can come between neighbors.",
        ],
        "PCA chooses its shadow for variance, which far pairs decide. t-SNE looks only at who is "
        "near to whom.",
        controls=["word"],
        hidden=["pairs", "scores", "random", "pca-kept", "random-kept", "tsne-kept"],
    )
