"""Directions and angles: three measures, the cone, analogies, axes and sentences."""

import math
from collections.abc import Mapping

import numpy as np

from highdims.base.work import finish
from highdims.figures.kit.numbers import listed, ordinal, signed
from highdims.figures.kit.view import View
from highdims.figures.meaning import analogies, negation, rankings, sums
from highdims.figures.meaning.drawing import direction
from highdims.figures.meaning.words import directions
from highdims.homework.dice import Dice, require
from highdims.homework.exercise import Bench, Exercises, Task
from highdims.homework.goals import Band, InFigure, Number, Verdict, any_of, shown, value
from highdims.maths.meaning import along, analogy_scores, cosines, ranks
from highdims.numerics.directions import at_length_one

EXERCISES = Exercises()

_ORIGIN = ("across", "up")
_STEPS = range(0, 201, 10)


@EXERCISES.add(
    "two-measures",
    "Length or angle?",
    "arrows",
    "Find the arrow that has a given dot product and a given cosine.",
)
def _two_measures(dice: Dice, bench: Bench) -> Task:
    angle = dice.pick([*range(20, 70), *range(110, 160)])
    length = dice.pick([*range(8, 17), *range(24, 40)]) / 20
    cosine = round(math.cos(math.radians(angle)), 2)
    dot = round(length * math.cos(math.radians(angle)), 2)

    def judge(view: View) -> Verdict:
        turned = Band.around(cosine, 0.02, 2).of("cosine", "The cosine")(view)
        stretched = Band.around(dot, 0.04, 2).of("dot", "The dot product")(view)
        return Verdict(turned.right and stretched.right, f"{turned.said} {stretched.said}")

    return Task(
        f"Find an arrow whose cosine with the query is {signed(cosine)}, give or take 0.02, and "
        f"whose dot product with it is {signed(dot)}, give or take 0.04.",
        {"angle": 90, "length": 1},
        InFigure({"angle": angle, "length": length}, f"Angle {angle}°, Length {length}", judge),
        [
            "One of the two measures does not depend on the length. Get that one right first.",
            "With a query of length 1, the dot product is the length times the cosine.",
        ],
        f"The cosine fixes the angle, and the length is {signed(dot)} ÷ {signed(cosine)}. A dot "
        "product mixes the two.",
        controls=["angle", "length"],
        hidden=["distance"],
    )


@EXERCISES.add(
    "unit-length",
    "At length 1, one measure is enough",
    "arrows",
    "Work out the cosine of two unit vectors from their distance.",
)
def _unit_length(dice: Dice, bench: Bench) -> Task:
    distance = dice.whole(40, 190) / 100
    cosine = 1 - distance**2 / 2
    slips = {
        1 - distance: "The distance enters as its square.",
        1
        - distance**2: "Opposite arrows are 2 apart, and their cosine is −1. Try your rule there.",
        distance**2 / 2: "That is how far the cosine falls short of 1.",
    }
    return Task(
        f"Two embeddings both have length 1, and lie {distance:.2f} apart. What is their cosine? "
        "The figure can check your rule, but its whole degrees are too coarse for the answer.",
        {"angle": 60, "length": 1},
        Number(cosine, 0.002, slips=slips),
        [
            "Square the distance at 60°, 90° and 180°, and set it beside the cosine.",
            "At length 1, distance² = 2 − 2 × cosine.",
        ],
        f"1 − {distance:.2f}² ÷ 2 = {signed(cosine, 3)}. So among vectors of length 1, the nearest "
        "by distance is the nearest by cosine.",
        controls=["angle", "length"],
    )


def _winners(view: View) -> dict[str, str]:
    return {measure: shown(view, f"{measure}-first") for measure in ("dot", "distance")}


def _first_by(winners: Mapping[str, str]) -> str:
    return listed([f"“{w}” first by {rankings.MEASURES[m].lower()}" for m, w in winners.items()])


def _same_winners(wanted: Mapping[str, str], view: View) -> Verdict:
    now = _winners(view)
    right = sum(now[measure] == word for measure, word in wanted.items())
    tally = f" That is {right} of the {len(wanted)} asked for." * (now != wanted)
    return Verdict(now == wanted, f"You have {_first_by(now)}.{tally}")


@EXERCISES.add(
    "lengths",
    "Part the rankings by length",
    "rankings",
    "Change only lengths until given words win by dot product and by distance.",
)
def _lengths(dice: Dice, bench: Bench) -> Task:
    lengths = {word: dice.pick((0.3, 0.6, 0.9, 1.4, 1.8)) for word in rankings.ANGLES}
    wanted = _winners(bench.see(lengths))
    told = "For example, lengths of " + listed([f"{n} for {word}" for word, n in lengths.items()])
    return Task(
        f"Change only the lengths of the arrows, so as to put {_first_by(wanted)}.",
        {},
        InFigure(lengths, told, lambda view: _same_winners(wanted, view)),
        [
            "A longer arrow casts a longer shadow, so its dot product grows.",
            "By distance, a word loses if it is much too long or much too short. You may have to "
            "spoil the chances of the others.",
        ],
        "No angle changed, so the ranking by cosine stayed. The other two can be won by length.",
        controls=list(lengths),
        held=_ORIGIN,
    )


@EXERCISES.add(
    "origin",
    "Angles depend on the origin",
    "rankings",
    "Move only the origin until a given word wins by cosine.",
)
def _origin(dice: Dice, bench: Bench) -> Task:
    lengths = {word: dice.pick((0.5, 0.7, 1, 1.3, 1.6)) for word in rankings.ANGLES}
    word = dice.pick(list(lengths)[1:])
    query, tip = rankings.QUERY_AT, lengths[word] * direction(rankings.ANGLES[word])
    # From either end of the line through both, they lie in one direction.
    near, far = dice.some([query, tip], 2)
    across, up = (round(float(at), 1) for at in near + 0.5 * at_length_one(near - far))
    require(abs(across) <= 2 and 0 <= up <= 1.8)
    told = f"For example, the origin {signed(across, 1)} across and {signed(up, 1)} up"

    def judge(view: View) -> Verdict:
        scores = {str(row[0]): str(row[2]) for row in view.data.rows}
        said = f"“{word}” has a cosine of {scores[word]}"
        if (first := shown(view, "cosine-first")) == word:
            return Verdict(True, f"{said}, and is first.")
        return Verdict(False, f"{said}, and “{first}” is first with {scores[first]}.")

    return Task(
        f"Move only the origin, so that “{word}” becomes the most like “{rankings.QUERY}” "
        "by cosine.",
        lengths,
        InFigure({"across": across, "up": up}, told, judge),
        [
            "The cosine is 1 when two arrows from the origin point the same way.",
            f"Put the origin on the line through “{word}” and “{rankings.QUERY}”, but not between "
            "them.",
        ],
        "No word moved, so the ranking by distance stayed. Cosines and dot products belong to the "
        "origin as much as to the words, which is why centering changes them.",
        controls=_ORIGIN,
        held=list(rankings.ANGLES),
    )


@EXERCISES.add(
    "cone",
    "Open the cone",
    "cone",
    "Move the origin toward the mean until a given share of the pairs has a negative cosine.",
)
def _cone(dice: Dice, bench: Bench) -> Task:
    moved = 5 * dice.whole(4, 16)
    found = bench.see({}, moved=moved)
    require(value(found, "negative") >= 3)
    band = Band.around(value(found, "negative"), 1, 0, "%")
    return Task(
        f"Move the origin toward the words’ mean until {band} of all pairs have a cosine below 0.",
        {},
        InFigure(
            {"moved": moved},
            f"{moved}% of the way",
            band.of("negative", "The share of pairs below 0"),
        ),
        [
            "A negative cosine means an angle of more than 90°, for which a narrow cone "
            "has no room.",
            "Watch the histogram slide across 0 as the origin moves.",
        ],
        f"The mean cosine has gone from {shown(bench.see({}), 'mean')} to {shown(found, 'mean')}, "
        "and no word has moved. So a cosine means little until you know what unrelated "
        "words score.",
        controls=["moved"],
    )


@EXERCISES.add(
    "long-step",
    "How long a step does it take?",
    "analogy",
    "Find how far an analogy must be pushed before the expected word beats its inputs.",
)
def _long_step(dice: Dice, bench: Bench) -> Task:
    vocabulary = bench.vocabulary
    _, asked, wanted = dice.pick(sums.analogies(vocabulary))
    words = directions(vocabulary, str(vocabulary.usual_dimensions))
    rows, column = np.array([asked.rows(vocabulary)]), np.array([vocabulary.rows[wanted]])

    def place(step: int) -> int:
        return int(ranks(analogy_scores(words, rows, False, step / 100), column)[0])

    shortest = next((step for step in _STEPS if place(step) == 1), 0)
    require(shortest not in (0, 100))

    def judge(view: View) -> Verdict:
        step = view.settings.step
        said = f"At {step}% the answer is “{shown(view, 'answer')}”"
        if place(step) > 1:
            return Verdict(False, f"{said}, and “{wanted}” comes {ordinal(place(step))}.")
        return Verdict(
            step <= shortest, said + ("." if step <= shortest else ", but less will do.")
        )

    return Task(
        f"The sum {asked} ought to give “{wanted}”. The inputs are not left out here. Find the "
        "shortest step at which it does.",
        {"sum": asked, "step": 0},
        InFigure({"step": shortest}, f"A step of {shortest}%", judge),
        [
            f"With no step, the nearest word to “{asked.base}” is itself.",
            "Lengthen the step until the top of the list changes. It may take more than 100%.",
        ],
        f"It takes {shortest}%, and the sum as written gives "
        f"“{shown(bench.see({'sum': asked}), 'answer')}”. A sum often ends nearest to one of its "
        "own inputs, which is why demonstrations leave those out.",
        controls=["step"],
        hidden=["rank", "miss"],
    )


@EXERCISES.add(
    "no-step",
    "Did the step do the work?",
    "analogies",
    "Find an analogy that is right only with its step, or only without it.",
)
def _no_step(dice: Dice, bench: Bench) -> Task:
    vocabulary = bench.vocabulary
    require(sums.analogies(vocabulary))
    stepped, still = (
        {
            str(each.analogy.sum): each
            for each in finish(
                analogies.scoring(vocabulary, str(vocabulary.usual_dimensions), True, step)
            )
        }
        for step in (True, False)
    )
    rights = {s: (stepped[s].outcome == "right", still[s].outcome == "right") for s in stepped}
    kind, wanted = dice.pick(
        dict.fromkeys((stepped[s].analogy.kind, r) for s, r in rights.items() if r[0] != r[1])
    )
    row = [text for text, each in stepped.items() if each.analogy.kind == kind]
    answers = [text for text in row if rights[text] == wanted]
    require(len(answers) <= len(row) / 2)

    def judge(view: View) -> Verdict:
        text = view.settings.sum or next(iter(stepped))
        said = (
            f"{text} gives “{stepped[text].answer}” with the step, and “{still[text].answer}” "
            f"without. We wanted “{still[text].analogy.wanted}”."
        )
        return Verdict(text in answers, said + " It is in another row." * (text not in row))

    only, other = ("with", "without") if wanted[0] else ("without", "with")
    return Task(
        f"Without the step, the answer is simply the third word’s nearest neighbor. In the row "
        f"“{kind}”, select an analogy that is right {only} the step and wrong {other} it.",
        {"leave_out": "on", "sum": dice.pick(text for text in stepped if text not in row)},
        InFigure({"sum": answers[0]}, any_of(answers), judge),
        [
            "Switch the step off and on, and watch that row for marks that change.",
            f"Tap a mark that is a circle only {only} the step.",
        ],
        f"In this row {sum(rights[text][0] for text in row)} of {len(row)} are right with "
        "the step, "
        f"and {sum(rights[text][1] for text in row)} without it. A score means little without such "
        "a baseline.",
        controls=["sum", "step"],
    )


@EXERCISES.add(
    "own-axis",
    "Invent an axis",
    "axis",
    "Choose two end words that put given words leftmost and rightmost.",
)
def _own_axis(dice: Dice, bench: Bench) -> Task:
    vocabulary = bench.vocabulary
    group = dice.pick(vocabulary.groups)
    members = [str(row[0]) for row in bench.see({"group": group}).data.rows]
    require(len(members) >= 4 and len(vocabulary.labels) > 10 * len(members))
    left, right = dice.some(sorted(members), 2)
    words = directions(vocabulary, str(vocabulary.usual_dimensions))
    scores = cosines(words[[vocabulary.rows[left], vocabulary.rows[right]]], words)
    scores[:, [vocabulary.rows[word] for word in members]] = -np.inf
    start, end = (vocabulary.labels[row] for row in scores.argmax(axis=1))
    require(start != end)

    def judge(view: View) -> Verdict:
        ends = view.settings.start, view.settings.end
        if taken := [word for word in ends if word in members]:
            return Verdict(
                False, f"“{taken[0]}” is one of the words shown, so it cannot be an end."
            )
        vectors = words[[vocabulary.rows[word] for word in (*ends, *members)]]
        order = [members[at] for at in along(vectors[2:], *vectors[:2]).argsort(kind="stable")]
        places = order.index(left) + 1, len(order) - order.index(right)
        return Verdict(
            places == (1, 1),
            "From “{}” to “{}”, ".format(*ends)
            + f"“{left}” is {ordinal(places[0])} from the left, and “{right}” "
            f"{ordinal(places[1])} from the right.",
        )

    return Task(
        f"Type two words for the ends of the axis, so that “{left}” lies leftmost and “{right}” "
        "rightmost. Neither end may be one of the words shown.",
        {"group": group},
        InFigure({"start": start, "end": end}, f"For example, “{start}” and “{end}”", judge),
        [
            f"For the left end, think of a word that goes with “{left}” and with none of "
            "the others.",
            f"“{start}” will do for the left end.",
        ],
        "Almost any order can be had by choosing the ends. So an axis says as much about whoever "
        "chose it as about the words.",
        controls=["start", "end", "left", "right"],
        hidden=["outside", "share"],
    )


@EXERCISES.add(
    "threshold",
    "No threshold keeps opposites out",
    "negation",
    "Try a threshold on the cosine against rewordings and negations.",
)
def _threshold(dice: Dice, bench: Bench) -> Task:
    # Halfway between two scores as they are written, so that none is in doubt.
    scores, least = negation.all_scores(), (dice.whole(70, 93) + 0.5) / 100
    same, opposite = scores["reworded"], scores["negated"]
    right, wrong = (same > least) & (opposite < least), (same < least) & (opposite > least)
    wanted, outcome = dice.pick(
        [
            (right, "right twice: it accepts the rewording, and turns away the negation"),
            (wrong, "wrong twice: it turns away the rewording, and accepts the negation"),
        ]
    )
    answers = (np.flatnonzero(wanted) + 1).tolist()
    require(0 < len(answers) <= 4)

    def judge(view: View) -> Verdict:
        at = view.settings.example - 1
        said = f"The rewording scores {signed(same[at])}, and the negation {signed(opposite[at])}."
        return Verdict(bool(wanted[at]), said)

    return Task(
        f"A program takes two sentences to mean the same if their cosine is above {least:.3f}. "
        f"Find an example that it gets {outcome}.",
        {"opposites": "on", "example": dice.pick(np.flatnonzero(~wanted).tolist()) + 1},
        InFigure({"example": answers[0]}, "Example " + " or ".join(map(str, answers)), judge),
        [
            f"The large dots of “{negation.KINDS['reworded'][0]}” and "
            f"“{negation.KINDS['negated'][0]}” must lie on either side of {least:.3f}.",
            "The exact cosines are under “Data”.",
        ],
        f"It gets both right in only {right.sum()} of the {negation.EXAMPLES} examples. The cosine "
        "measures the topic, and not what is claimed.",
        controls=["example"],
        hidden=["nearest", "negated-wins", "swapped-wins"],
    )
