"""Search: against keywords and against chance, hubs, fewer numbers, and walks on a graph."""

from bisect import bisect_left
from math import inf

from highdims.base.work import finish
from highdims.figures.kit.controls import Stops
from highdims.figures.kit.numbers import counted, percent
from highdims.figures.kit.settings import controls_of
from highdims.figures.kit.view import View
from highdims.figures.search import collection, hub_arrows, keywords, walk_plane
from highdims.figures.search.asking import prepared
from highdims.homework.dice import Dice, Unfit, require
from highdims.homework.exercise import Bench, Exercises, Task
from highdims.homework.goals import Band, InFigure, Verdict, about, any_of, shown, value
from highdims.maths.hubs import hubs, listing
from highdims.readers.passages import passages, queries

EXERCISES = Exercises()

_ENOUGH_WORDS, _LONGEST_WALK = 100, 16


def _answered() -> list[str]:
    asked = queries()
    return [text for text, row in zip(asked.labels, asked.metadata["answer"], strict=True) if row]


def _fewest_steps(fewest: int, said: str, view: View) -> Verdict:
    taken = view.settings.steps
    beyond = "" if taken <= fewest else " Fewer steps will do."
    return Verdict(taken == fewest, f"After {counted(taken, 'step')}, {said}.{beyond}")


@EXERCISES.add(
    "keywords",
    "Meaning or keywords?",
    "search-keywords",
    "Predict which kind of query suits which search, and find one with a given outcome.",
)
def _keywords(dice: Dice, bench: Bench) -> Task:
    def places(text: str) -> tuple[float, float]:
        asked = prepared(text)
        assert asked
        found = keywords.rankings(asked)
        by_meaning, by_keywords = (
            found[way].index(asked.answer) + 1 if asked.answer in found[way] else inf
            for way in ("meaning", "keywords")
        )
        return by_meaning, by_keywords

    outcomes = {
        "first by meaning, and missed by keywords": lambda m, k: m == 1 and k == inf,
        "first by meaning, and lower by keywords, though found": lambda m, k: m == 1 < k < inf,
        "first by keywords, and second to fifth by meaning": lambda m, k: k == 1 < m <= 5,
        "first by keywords, and not in the first five by meaning": lambda m, k: k == 1 and m > 5,
        "first by neither search": lambda m, k: min(m, k) > 1,
    }
    outcome = dice.pick(outcomes)
    answers = [text for text in _answered() if outcomes[outcome](*places(text))]
    require(answers)

    def judge(view: View) -> Verdict:
        query = view.settings.query
        if query not in _answered():
            return Verdict(False, f"No passage is the right answer to “{query}”.")
        ranks = f"{shown(view, 'meaning')} by meaning, and {shown(view, 'keywords')} by keywords"
        return Verdict(query in answers, f"The answer to “{query}” is {ranks}.")

    return Task(
        f"Find a query on the list whose right answer is {outcome}.",
        {"query": dice.pick(text for text in _answered() if text not in answers)},
        InFigure({"query": answers[0]}, any_of(answers), judge),
        [
            "Keywords need the passage’s own words. Meaning needs words that the model knows well, "
            "and blurs numbers and rare names.",
            f"One such query begins with “{answers[0][: len(answers[0]) // 2].strip()}…”.",
        ],
        "The two searches often fail on different queries, which is why real systems use both.",
        controls=["query"],
    )


@EXERCISES.add(
    "chance",
    "Far beyond chance",
    "search-chance",
    "Work out how many standard deviations the best passage lies above chance.",
)
def _chance(dice: Dice, bench: Bench) -> Task:
    kinds = zip(queries().labels, queries().metadata["kind"], strict=True)
    query = dice.pick(text for text, kind in kinds if kind.endswith("words"))
    start, dimensions = {"query": query}, passages().vectors.shape[1]
    best = value(bench.see(start), "real-best")
    deviations = best * dimensions**0.5
    require(deviations > 7)
    slips = {
        best * dimensions: "The standard deviation has the root of the dimension in it.",
        best / dimensions**0.5: "Divide by the standard deviation, and do not multiply.",
    }
    return Task(
        f"In {dimensions} dimensions, the cosine of two random directions is 0 on average, with a "
        f"standard deviation of 1 ÷ √{dimensions}. How many standard deviations above 0 is this "
        "query’s best passage? See how near the best of many random points can come.",
        start,
        about(deviations, 0.02, slips=slips),
        [
            f"One standard deviation is {dimensions**-0.5:.3f}.",
            "Divide the best passage’s cosine by that.",
        ],
        f"{best} × √{dimensions} = {deviations:.1f}. The best of a billion random points reaches "
        "about 6. Real passages have structure, so one can stand out.",
        controls=["points"],
    )


@EXERCISES.add(
    "hub",
    "Grow a hub",
    "hub-arrows",
    "Find the dimension at which one random point becomes the nearest of many others.",
)
def _hub(dice: Dice, bench: Bench) -> Task:
    start, least = {"seed": dice.whole(1, 999)}, dice.whole(6, 20)
    stops = controls_of(hub_arrows.Settings)["dimensions"]
    assert isinstance(stops, Stops)
    views = (bench.see(start, dimensions=stop) for stop in stops.stops)
    found = next((view for view in views if value(view, "most") >= least), None)
    if not found:
        raise Unfit
    first = found.settings.dimensions

    def judge(view: View) -> Verdict:
        dimensions, most = view.settings.dimensions, int(value(view, "most"))
        said = f"In {dimensions:,} dimensions one point gets {most} arrows"
        if most < least:
            return Verdict(False, f"{said}, which is {least - most} too few.")
        return Verdict(
            dimensions <= first, said + ", but fewer will do" * (dimensions > first) + "."
        )

    return Task(
        f"Each of these {hub_arrows.POINTS} random points sends one arrow to its nearest. Find the "
        f"first stop of the slider at which some point gets at least {least} arrows.",
        start,
        InFigure({"dimensions": first}, f"{first:,} dimensions", judge),
        [
            "In a plane there is no room for more than six. More dimensions make room.",
            "Chance makes the count jump about, so try each stop in turn.",
        ],
        f"One point then gets {shown(found, 'most')} arrows, and {shown(found, 'none')} get none. "
        "A point that is a little nearer to the center is a little nearer to everyone.",
        controls=["dimensions"],
    )


@EXERCISES.add(
    "one-way",
    "Nearness is not mutual",
    "hub-words",
    "Find a rarely listed word that has a hub among its nearest.",
)
def _one_way(dice: Dice, bench: Bench) -> Task:
    words = collection.collection(bench.vocabulary, "real")
    require(len(words.labels) >= _ENOUGH_WORDS)
    table = finish(collection.graph(words)).indices
    counts = hubs(table).counts
    hub = dice.pick(sorted(words.labels[row] for row in hubs(table).rows[:20]))
    row = words.rows[hub]
    own, admirers = table[row].tolist(), listing(table, row).tolist()
    unrequited = {words.labels[each]: int(counts[each]) for each in admirers if each not in own}
    most = sorted(unrequited.values())[min(dice.whole(2, 5), len(unrequited) - 1)]
    answers = sorted(word for word, count in unrequited.items() if count <= most)

    def judge(view: View) -> Verdict:
        word = view.settings.word or hub
        if word == hub or word not in words.rows:
            return Verdict(False, f"Select another of the {len(words.labels):,} words searched.")
        lists, listed_back = words.rows[word] in admirers, words.rows[word] in own
        return Verdict(
            word in answers,
            f"“{word}” {'lists' if lists else 'does not list'} “{hub}”, is "
            f"{'' if listed_back else 'not '}listed by it, and is in "
            f"{counted(int(counts[words.rows[word]]), 'list')}.",
        )

    return Task(
        f"Every word lists its {words.k} nearest, and “{hub}” is in {counts[row]} of these lists. "
        f"Select a word that lists “{hub}” without being listed in return, and that is itself in "
        f"no more than {counted(most, 'list')}.",
        {"word": hub},
        InFigure({"word": answers[0]}, any_of(answers), judge),
        [
            "Tap a word to see how often it is listed. “Start again” leads back to the hub.",
            "Try narrow or rare words. General ones tend to be hubs themselves.",
        ],
        f"Any word’s list has room for {words.k}, but there is no limit to being listed. So a hub "
        "turns up in many searches, and other words in hardly any.",
        controls=["word", "find"],
        hidden=["biggest", "lonely", "hubs", "unlisted"],
    )


@EXERCISES.add(
    "few-numbers",
    "How few numbers will do?",
    "shrink",
    "Find how many numbers a way of shrinking needs for a given recall.",
)
def _few_numbers(dice: Dice, bench: Bench) -> Task:
    words = collection.collection(bench.vocabulary, "real")
    require(len(words.labels) >= _ENOUGH_WORDS and words.dimensions >= 32)
    method, name = dice.pick([("pca", "PCA"), ("cut", "cutting off")])
    numbers = words.dimensions // dice.pick((24, 12, 8, 6, 4, 3))
    require(numbers > 4)
    found = bench.see({"method": method}, numbers=numbers)
    band = Band.around(5 * round(value(found, "recall") / 5), 3, 0, "%")
    return Task(
        f"Shrink the words by {name}. Find how many numbers to keep for a recall {band}.",
        {"method": method, "numbers": 4},
        InFigure(
            {"numbers": numbers},
            f"{numbers} numbers, or near that",
            band.of("recall", "The recall"),
        ),
        [
            "Recall is the share of true neighbors that the search still finds, over many words.",
            "The slider doubles the numbers. Type any between in the box beside it.",
        ],
        f"{numbers} of the {words.dimensions} numbers, or {percent(numbers / words.dimensions, 0)} "
        f"of the bytes, give a recall of {shown(found, 'recall')}. Recall tells what the saving "
        "costs, and only a trial can tell the recall.",
        controls=["numbers"],
    )


@EXERCISES.add(
    "random-shadow",
    "The price of a small error",
    "random-shadows",
    "Find the law of a random projection’s error, and use it beyond the slider.",
)
def _random_shadow(dice: Dice, bench: Bench) -> Task:
    error, dimensions = dice.whole(8, 35) / 10, 10_000 * dice.whole(5, 90)
    numbers = 1 / (2 * (error / 100) ** 2)
    slips = {
        32 * 12.5 / error: "Twice the numbers do not give half the error. Try it.",
        2 * numbers: "Try your rule at 32 numbers, where it must give 12.5%.",
    }
    return Task(
        f"You have points in {dimensions:,} dimensions, and want a random projection that changes "
        f"their distances by typically ±{error}%. How many numbers must it keep? That is beyond "
        "the slider, so find the rule first.",
        {},
        about(numbers, 0.1, "numbers", slips),
        [
            "See whether the dimension that you start from matters. Then compare 8, 32 and 128 "
            "numbers.",
            "The typical error is 1 ÷ √(2 × numbers).",
        ],
        f"1 ÷ (2 × {error / 100:.3f}²) = {numbers:,.0f}. The {dimensions:,} plays no part: that is "
        "the point of Johnson and Lindenstrauss’s lemma.",
        controls=["numbers", "points"],
    )


@EXERCISES.add(
    "walk",
    "Walk to the nearest",
    "walk-plane",
    "Follow a walk on a graph, and find the step at which it reaches the nearest point.",
)
def _walk(dice: Dice, bench: Bench) -> Task:
    start = {"x": dice.whole(10, 125), "y": dice.whole(10, 95)}
    steps, ranks = walk_plane.walked(bench.settings(start | {"steps": walk_plane.STEPS}))
    fewest = next((number for number, step in enumerate(steps) if ranks[step.point] == 1), 0)
    require(fewest >= 4)

    def judge(view: View) -> Verdict:
        return _fewest_steps(fewest, f"the walk stands on the {shown(view, 'rank')} point", view)

    return Task(
        "The walk always goes on from the point nearest to the cross that it has measured and not "
        "yet stood on. Guess how many steps it needs to reach the ringed point, and then find the "
        "fewest that do.",
        start,
        InFigure({"steps": fewest}, counted(fewest, "step"), judge),
        [
            "Go a step at a time, and watch the true rank of the point where it stands.",
            "The walk cannot know that it has arrived, so it goes on. Stop it at the ring.",
        ],
        f"By then it has measured {shown(bench.see(start, steps=fewest), 'measured')} points. A "
        "search of all of them would be sure; the walk is only cheap.",
        controls=["steps", "buttons"],
        held=["x", "y"],
        hidden=["caption"],
    )


@EXERCISES.add(
    "walk-cost",
    "What recall costs",
    "walk-words",
    "Find how long a walk among real words takes to meet most true neighbors.",
)
def _walk_cost(dice: Dice, bench: Bench) -> Task:
    vocabulary = bench.vocabulary
    words = collection.collection(vocabulary, "real")
    require(len(words.labels) >= _ENOUGH_WORDS)
    word = dice.pick(vocabulary.shown(tuple(vocabulary.groups)).labels)
    start, least = {"word": word, "seed": dice.whole(1, 99), "steps": 0}, dice.whole(6, 9)

    def is_enough(steps: int) -> bool:
        return value(bench.see(start, steps=steps), "found") >= least

    require(is_enough(_LONGEST_WALK))
    fewest = bisect_left(range(_LONGEST_WALK), True, key=is_enough)
    require(fewest >= 3)
    cost = value(bench.see(start, steps=fewest), "measured")

    def judge(view: View) -> Verdict:
        return _fewest_steps(fewest, f"{shown(view, 'found')} are found", view)

    return Task(
        f"Find the fewest steps after which this walk toward “{word}” has met at least {least} of "
        f"its {words.k} true neighbors.",
        start,
        InFigure({"steps": fewest}, counted(fewest, "step"), judge),
        [
            "Little is found until the walk reaches the right topic, and then much at once.",
            "Past 12 the slider skips numbers. Type those in the box beside it.",
        ],
        f"It has then measured {cost:.0f} words, or {percent(cost / len(words.labels))} of them "
        "all. A neighbor’s neighbor is usually near, and that is all that the walk relies on.",
        controls=["steps"],
    )
