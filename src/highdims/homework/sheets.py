"""What a teacher prints: a sheet for each student, and the key to them."""

from collections.abc import Callable, Sequence
from urllib.parse import quote

from highdims.base.errors import InputError
from highdims.base.work import Progress, Work
from highdims.figures.kit.tags import Content, Html, join, tag
from highdims.homework.cards import asked
from highdims.homework.dice import plain_seed
from highdims.homework.exercise import Exercise, Task
from highdims.homework.goals import Number
from highdims.readers.wording import quoted
from highdims.readers.words import Vocabulary, tidy

MOST_STUDENTS, LONGEST_SEED = 300, 100
COMMON_SEED = "class"
_WHERE = "Scan the code or open this address, for your figures, hints and a check of each answer: "

Page = Callable[[str, Sequence[tuple[Exercise, Task]]], Html]


def checked_seed(text: str) -> str:
    if not (seed := tidy(text)):
        raise InputError("Type your name or student number first.")
    if len(seed) > LONGEST_SEED:
        raise InputError(f"{quoted(seed)} is too long for a name: {LONGEST_SEED} letters at most.")
    return seed


def seeds_in(text: str) -> list[str]:
    """One a line, since a name may hold a comma. With none, one seed serves the class."""
    seeds: dict[str, str] = {}
    for seed in map(checked_seed, filter(str.strip, text.splitlines())):
        if plain_seed(seed) in seeds:
            raise InputError(
                f"{quoted(seed)} stands twice, and both would get the same numbers. Add an "
                "initial, or use student numbers."
            )
        seeds[plain_seed(seed)] = seed
    if len(seeds) > MOST_STUDENTS:
        raise InputError(f"These are {len(seeds):,} students. Take {MOST_STUDENTS} at a time.")
    return list(seeds.values()) or [COMMON_SEED]


def printing(
    page: Page, exercises: Sequence[Exercise], seeds: Sequence[str], vocabulary: Vocabulary
) -> Work[Html]:
    # Exercise by exercise, so that the maps and analyses that students share are still at hand.
    tasks: dict[str, list[tuple[Exercise, Task]]] = {seed: [] for seed in seeds}
    for done, (exercise, seed) in enumerate((e, s) for e in exercises for s in seeds):
        yield Progress("Setting the exercises", done / (len(exercises) * len(seeds)))
        tasks[seed].append((exercise, exercise.task(seed, vocabulary)))
    return join(page(seed, own) for seed, own in tasks.items())


def _item(exercise: Exercise, *content: Content) -> Html:
    return tag("li", tag("h3", exercise.title), content)


def sheet(title: str, link: str) -> Page:
    """`link` opens the exercises, and has no seed yet."""

    def blank(task: Task) -> Html:
        typed = task.goal if isinstance(task.goal, Number) else None
        label = "Answer" if typed else "What you set, and what it shows"
        return tag("p", label, tag("i"), typed.unit if typed else None, class_="blank")

    def page(seed: str, tasks: Sequence[tuple[Exercise, Task]]) -> Html:
        address = f"{link}&seed={quote(seed, safe='')}"
        name = tag("i") if seed == COMMON_SEED else tag("b", seed)
        return tag(
            "article",
            tag("header", tag("h2", title), tag("p", "Name", name, class_="blank")),
            tag("p", tag("span", _WHERE, tag("a", address, href=address)), class_="address"),
            tag("ol", (_item(each, tag("p", asked(task)), blank(task)) for each, task in tasks)),
            class_="sheet",
        )

    return page


def key(title: str) -> Page:
    def page(seed: str, tasks: Sequence[tuple[Exercise, Task]]) -> Html:
        items = (
            _item(
                each,
                tag("p", asked(task), class_="asked"),
                tag("p", tag("b", task.goal.told + "."), " ", task.why),
            )
            for each, task in tasks
        )
        return tag(
            "article",
            tag("h2", f"Key for {'the whole class' if seed == COMMON_SEED else seed}"),
            tag("p", title, class_="address"),
            tag("ol", items),
            class_="answer-key",
        )

    return page
