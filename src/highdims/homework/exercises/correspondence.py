"""Tables of counts: profiles, masses and inertia, and what more columns change."""

import numpy as np

from highdims.base.space import Floats
from highdims.figures.correspondence import heavy_light, own_table
from highdims.figures.correspondence.scales import decimal
from highdims.figures.kit.numbers import listed, percent
from highdims.figures.kit.view import Changes, View
from highdims.homework.dice import Dice, require
from highdims.homework.exercise import Bench, Exercises, Task
from highdims.homework.goals import Band, InFigure, Verdict, about, any_of, shown, value
from highdims.readers import stand_ins

EXERCISES = Exercises()

_NEAR = 0.05  # a chi-squared distance, at which two dots touch on the map
_TO_EDIT = "Tap a count in the table to change it."


def _class(dice: Dice) -> Floats:
    """Hair and eye colors as in the lesson, but each count from half to twice as large."""
    usual = stand_ins.hair_and_eye_color().counts
    return np.array(
        [[dice.scale(round(n / 2) + 2, 2 * round(n)) for n in row] for row in usual], float
    )


def _edits(counts: Floats) -> str:
    return ",".join(own_table.place_text(*at) + f"{n:.0f}" for at, n in np.ndenumerate(counts))


def _opening(counts: Floats, row: int) -> Changes:
    return {"edits": _edits(counts), "point": f"row-{row + 1}"}


def _counts(view: View) -> Floats:
    return own_table.edited(stand_ins.hair_and_eye_color(), view.settings.edits)[0].counts


def _hair(row: int) -> str:
    return stand_ins.hair_and_eye_color().row_names[row].lower()


def _row(counts: Floats) -> str:
    return listed([f"{count:.0f}" for count in counts])


def _squared_distance(first: Floats, second: Floats, totals: Floats) -> float:
    """Chi-squared, between the profiles of two rows of a table with these column totals."""
    gaps = first / first.sum() - second / second.sum()
    return float((gaps**2 / (totals / totals.sum())).sum())


def _strayed(before: Floats, after: Floats, row: int) -> Verdict | None:
    if (np.delete(before, row, 0) != np.delete(after, row, 0)).any():
        return Verdict(False, f"Change only the row of {_hair(row)}. “Start again” undoes edits.")
    return None if after[row].any() else Verdict(False, "A row of zeros has no profile.")


@EXERCISES.add(
    "chi-squared",
    "The chi-squared ruler",
    "biplot",
    "Work out a row’s squared distance from the average profile.",
)
def _chi_squared(dice: Dice, bench: Bench) -> Task:
    counts, row = _class(dice), dice.pick((0, 2, 3))
    totals = counts.sum(axis=0)
    own, average = counts[row] / counts[row].sum(), totals / totals.sum()
    gaps = (own - average) ** 2
    squared = _squared_distance(counts[row], totals, totals)
    require(squared > 0.1 and abs(squared - 1) > 0.2)
    slips = {
        float(gaps.sum()): "Divide each squared gap by everyone’s share.",
        squared**0.5: "That is the distance. Its square is asked for.",
        float((gaps / own).sum()): "Divide by everyone’s share, not by the row’s.",
    }
    terms = [f"({p:.3f} − {c:.3f})² ÷ {c:.3f}" for p, c in zip(own, average, strict=True)]
    return Task(
        f"In this class the row of {_hair(row)} is {_row(counts[row])}, and the columns add up to "
        f"{_row(totals)}. What is that row’s squared chi-squared distance from the average "
        "profile?",
        _opening(counts, row),
        about(squared, 0.04, slips=slips),
        [
            "Turn both lists into shares of their own totals.",
            "For each column, square the gap between the two shares and divide by everyone’s "
            "share. Then add up.",
            f"The first of the four terms is {terms[0]}.",
        ],
        f"{' + '.join(terms)} = {squared:.3f}.",
        hidden=["counts", "data", "axis-1", "axis-2", "caption"],
    )


@EXERCISES.add(
    "center",
    "Move a row to the center",
    "biplot",
    "Edit a row’s counts until it has the average profile.",
)
def _center(dice: Dice, bench: Bench) -> Task:
    counts, row = _class(dice), dice.pick((0, 2, 3))
    total, rest = round(counts[row].sum()), np.delete(counts, row, 0).sum(axis=0)
    solved = counts.copy()
    solved[row] = np.rint(total * rest / rest.sum())

    def judge(view: View) -> Verdict:
        now = _counts(view)
        if refusal := _strayed(counts, now, row):
            return refusal
        totals = now.sum(axis=0)
        distance = _squared_distance(now[row], totals, totals) ** 0.5
        said = f"The row {_row(now[row])} is {distance:.2f} from the center"
        if distance > _NEAR:
            worst = int(abs(now[row] / now[row].sum() * totals.sum() / totals - 1).argmax())
            eyes = stand_ins.hair_and_eye_color().column_names[worst].lower()
            return Verdict(False, f"{said}, and {_NEAR} would do. Its share of {eyes} is most off.")
        if abs(now[row].sum() - total) > 5:
            return Verdict(
                False, f"{said}, but it has {now[row].sum():,.0f} students, not {total}."
            )
        return Verdict(True, f"{said}.")

    return Task(
        f"Change the counts of {_hair(row)}, and no others, so that its dot moves to the center of "
        f"the map. The row must still have {total} students, give or take 5. {_TO_EDIT}",
        _opening(counts, row),
        InFigure({"edits": _edits(solved)}, f"The row {_row(solved[row])}, or near that", judge),
        [
            "The center is the average profile. What must the row’s shares be?",
            f"The other rows add up to {_row(rest)}. Share out {total} in those proportions.",
        ],
        f"With the same shares as everyone else, {_hair(row)} tells nothing about eyes, and adds "
        "nothing to the inertia.",
        controls=["edits"],
        hidden=["profile", "axis-1", "axis-2"],
    )


@EXERCISES.add(
    "mass",
    "Same profile, more mass",
    "biplot",
    "Give a row a certain mass without changing its profile.",
)
def _mass(dice: Dice, bench: Bench) -> Task:
    counts, row, factor = _class(dice), dice.pick((0, 2, 3)), dice.whole(2, 7)
    solved = counts.copy()
    solved[row] *= factor
    mass, rest = solved[row].sum() / solved.sum(), counts.sum() - counts[row].sum()
    band = Band.around(100 * mass, 1, 0, "%")

    def judge(view: View) -> Verdict:
        now = _counts(view)
        if refusal := _strayed(counts, now, row):
            return refusal
        moved = _squared_distance(now[row], counts[row], counts.sum(axis=0)) ** 0.5
        if moved > _NEAR:
            return Verdict(
                False, f"The row’s profile has moved by {moved:.2f}; {_NEAR} is allowed."
            )
        return band.judged(f"With {_row(now[row])}, its mass", 100 * now[row].sum() / now.sum())

    return Task(
        f"Change the counts of {_hair(row)}, and no others, so that it keeps its profile but has a "
        f"mass {band}. {_TO_EDIT}",
        _opening(counts, row),
        InFigure({"edits": _edits(solved)}, f"The row {_row(solved[row])}, or near that", judge),
        [
            "A profile stays the same if every count of the row is multiplied by one number.",
            f"The other rows hold {rest:.0f} students, who must then be {percent(1 - mass, 0)} of "
            "all. How many does that leave for this row?",
        ],
        f"{factor} times each count gives a mass of {percent(mass)}. The row’s shares are as they "
        "were, but it has pulled the center toward itself.",
        controls=["edits"],
        hidden=["profile", "axis-1", "axis-2"],
    )


@EXERCISES.add(
    "company",
    "A word in the wrong company",
    "gathering",
    "In an embedding made from few passages, find a word that lies beside another kind.",
)
def _company(dice: Dice, bench: Bench) -> Task:
    start = {"read": dice.pick((4, 6, 8, 12)), "reach": dice.whole(1, 3)}
    rows = {str(row[0]): (row[1], str(row[2])) for row in bench.see(start).data.rows}
    kind = dice.pick(dict.fromkeys(kind for kind, _ in rows.values()))
    answers = [w for w, (own, near) in rows.items() if own == kind != rows[near][0]]
    require(0 < len(answers) <= 3)

    def judge(view: View) -> Verdict:
        if (word := view.settings.word) not in rows:
            return Verdict(False, f"“{word}” is not on the map.")
        own, near = rows[word]
        said = f"“{word}” ({own}) has “{near}” ({rows[near][0]}) nearest."
        return Verdict(word in answers, said)

    return Task(
        f"This map knows each word from only {start['read']} passages. Of the kind “{kind}”, find "
        "a word whose nearest dot is of another kind, and select it.",
        start | {"word": dice.pick(word for word, (own, _) in rows.items() if own != kind)},
        InFigure({"word": answers[0]}, any_of(answers), judge),
        [
            "Colors and shapes tell the kinds. Look where two of them meet.",
            "The table under “Data” names each word’s nearest.",
        ],
        "A word is placed by its companions alone. After so few passages its profile is partly "
        "luck; with more reading the kinds come apart.",
        controls=["word"],
        hidden=["vector", "kept"],
    )


@EXERCISES.add(
    "division",
    "Only division",
    "piling",
    "Predict a column’s mean contribution after every column has been copied.",
)
def _division(dice: Dice, bench: Bench) -> Task:
    columns, copies = 10 * dice.scale(6, 90), dice.pick((3, 4, 6, 7, 8, 12, 15, 25, 40))
    start = {"columns": columns, "data": dice.pick(("uniform", "series"))}
    mean = value(bench.see(start), "mean")
    slips = {
        mean: "The sum stays the same, but it is shared among more columns.",
        mean * copies: "More columns share the same sum, so each gets less.",
    }
    return Task(
        f"This table has {columns} columns. Suppose that each stood in it {copies} times, which "
        "adds no information and moves no row. What would a column’s mean contribution be?",
        start,
        about(mean / copies, 0.02, slips=slips),
        [
            "Try the switch, which makes ten of each. What changes in the line under the mean?",
            "The inertia stays as it is. Only the number of columns that share it grows.",
        ],
        f"{decimal(mean)} ÷ {copies} = {decimal(mean / copies)}. The mean is (1 + inertia) ÷ "
        "columns, so its fall says nothing about the cloud.",
        controls=["copied"],
        hidden=["eigenvalues", "distances", "trend", "sizes", "spread", "ratio", "caption"],
    )


@EXERCISES.add(
    "even-axes",
    "No direction stands out",
    "piling",
    "Find the width at which a random table’s eigenvalues are nearly equal.",
)
def _even_axes(dice: Dice, bench: Bench) -> Task:
    columns = 50 * dice.scale(10, 160)
    found = bench.see({}, columns=columns)
    ratio = value(found, "ratio")
    band = Band.around(ratio, (ratio - 1) / 12, 2 if ratio < 1.9 else 1, "×")
    return Task(
        "Find a number of columns at which this random table’s largest eigenvalue is "
        f"{band} its smallest.",
        {},
        InFigure(
            {"columns": columns},
            f"{columns:,} columns, or near that",
            band.of("ratio", "First ÷ last"),
        ),
        [
            "More independent columns even out the axes.",
            "The slider lands on powers of ten. Type any other number in the box beside it.",
        ],
        f"With {columns:,} columns the ratio is {shown(found, 'ratio')}, and distances spread by "
        f"only {shown(found, 'spread')}. Unlike the fall of the mean, this is real concentration.",
        controls=["columns"],
        hidden=["distances", "trend", "sizes", "mean", "caption"],
    )


@EXERCISES.add(
    "inertia",
    "Inertia weighs every point",
    "heavy-light",
    "Work out the inertia of a cloud of heavy and light points.",
)
def _inertia(dice: Dice, bench: Bench) -> Task:
    heavy, light = heavy_light.HEAVY, heavy_light.LIGHT
    mass, near, far = dice.whole(60, 95) / 100, dice.whole(2, 8) / 10, dice.whole(12, 30) / 10
    inertia = mass * near**2 + (1 - mass) * far**2
    slips = {
        mass * near + (1 - mass) * far: "Square each distance.",
        (heavy * near**2 + light * far**2) / (heavy + light): "Weigh by mass, not by number.",
        heavy * mass * near**2
        + light * (1 - mass) * far**2: "The masses given are of each kind together.",
    }
    return Task(
        f"In a cloud like this one, {heavy} heavy points together hold {percent(mass, 0)} of the "
        f"mass, and lie {near} from the center. The {light} light ones share the rest, and lie "
        f"{far} from it. What is the inertia?",
        {"drift": 50},
        about(inertia, 0.02, slips=slips),
        [
            "A point contributes its mass times its squared distance. Try that on the figure, "
            "whose masses and distances are under “Data”.",
            f"The heavy points together contribute {mass} × {near}².",
        ],
        f"{mass} × {near}² + {1 - mass:.2f} × {far}² = {inertia:.3f}. Counting dots instead would "
        f"give {(heavy * near**2 + light * far**2) / (heavy + light):.2f}.",
        controls=["drift"],
    )
