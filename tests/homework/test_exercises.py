"""What must hold of every exercise, for any seed. `HOMEWORK_SEEDS=100` tries that many."""

import html
import json
import os
import re

import numpy as np
import pytest

from highdims.base.errors import InputError
from highdims.figures.kit.controls import Choice, Slider, Stops
from highdims.figures.kit.markup import markup
from highdims.figures.kit.settings import controls_of, texts_of
from highdims.figures.kit.view import Cell
from highdims.homework.cards import SUMMARY, asked
from highdims.homework.catalog import BY_LESSON, EXERCISES
from highdims.homework.dice import Dice
from highdims.homework.exercise import Bench
from highdims.homework.goals import Number
from highdims.publish.course import read_course
from highdims.publish.homework import exercises_for
from highdims.publish.lessons import LESSONS, about, page_names
from highdims.readers.words import SHIPPED
from highdims.registry import HOMES
from support.courses import odd_course, write_course, write_glove
from support.hosts import PROJECT

# Each new variant of these takes a map or an analysis.
COSTLY = {"components", "company", "lost-neighbors", "two-as-one", "few-numbers", "walk-cost"}
COSTLY |= {"center", "mass", *(each.name for each in BY_LESSON["maps"])}
HARMLESS = {"biplot": {"point"}, "shrink": {"word"}}
TYPED_INTO = {"start": "left", "end": "right", "word": "find"}


def seeds_for(name):
    count = int(os.environ.get("HOMEWORK_SEEDS", 3 if name in COSTLY else 8))
    return [f"student {number}" for number in range(count)]


def presses(page, kinds):
    return [json.loads(html.unescape(t)) for t in re.findall(f'data-(?:{kinds})="(.*?)"', page)]


def by_hand(bench, task):
    """The settings that the key's solution comes to, made only with what the student is shown."""
    view = bench.see(task.start)
    page = markup(bench.figure, view, view.settings)
    for name, wanted in task.goal.solution.items():
        control = controls_of(view.settings)[name]
        assert name in task.controls
        if name == "edits":
            cells = [c for row in view.grids[0].rows for c in row if isinstance(c, Cell)]
            for cell, edit in zip(cells, wanted.split(","), strict=True):
                assert edit.startswith(cell.prefix)
                if edit != cell.prefix + cell.text:
                    view = bench.see(texts_of(view.settings), **{cell.action: edit})
            return texts_of(view.settings)
        if (box := TYPED_INTO.get(name)) in task.controls:
            assert getattr(bench.see(task.start, **{box: wanted}).settings, name) == wanted
        elif f'data-control="{name}"' not in page:
            assert any(changes.get(name) == str(wanted) for changes in presses(page, "tap|set"))
        elif isinstance(control, Slider):
            # Beside the stops there is a box for any whole number.
            notches = (wanted - control.low) / (1 if isinstance(control, Stops) else control.step)
            assert control.low <= wanted <= control.high
            assert notches == pytest.approx(round(notches))
        elif isinstance(control, Choice):
            assert wanted in view.options.get(name, control.options)
    return texts_of(bench.see(task.start, **task.goal.solution).settings)


def check(exercise, seeds, vocabulary):
    bench = Bench(exercise.figure, vocabulary)
    tasks = [exercise.task(seed, vocabulary) for seed in seeds]
    for task in tasks:
        opening = bench.see(task.start)
        assert not opening.notes
        assert len(task.hints) >= 2
        assert not re.search(
            r"\bnan\b|\binf\b|np\.", " ".join([asked(task), task.why, *task.hints])
        )
        if isinstance(task.goal, Number):
            assert task.goal.judge(task.goal.told.partition(" (")[0]).right
            assert not any(task.goal.judge(task.goal.written(s)).right for s in task.goal.slips)
        else:
            assert exercise.judge(task, by_hand(bench, task), "", vocabulary).right
            assert not exercise.judge(task, texts_of(opening.settings), "", vocabulary).right
    return tasks


@pytest.mark.parametrize("name", EXERCISES)
def test_the_key_passes_by_real_controls_the_start_fails_and_no_answer_serves_all(name):
    exercise = EXERCISES[name]
    tasks = check(exercise, seeds_for(name), SHIPPED)
    copied = sum(exercise.solves(tasks[0], each, SHIPPED) for each in tasks[1:])
    assert copied <= len(tasks) / 2

    view = Bench(exercise.figure, SHIPPED).see(tasks[0].start)
    page = markup(exercise.figure, view, view.settings)
    parts = {*re.findall('data-part="(.*?)"', page), "data", "caption"}
    assert set(tasks[0].hidden) <= parts
    # What a tap can change and the check would not see must have no bearing on the answer.
    tapped = {name for changes in presses(page, "tap") for name in changes} - {*tasks[0].watched}
    assert tapped <= HARMLESS.get(exercise.figure, set())
    assert set(tasks[0].controls) <= {*controls_of(view.settings), "buttons"}


def test_every_lesson_has_six_on_its_own_figures_and_no_name_means_two_things():
    assert list(BY_LESSON) == [name for name in page_names() if about(name)["lesson"]]
    for lesson, exercises in BY_LESSON.items():
        shown = re.findall(
            r'(?:stage|figure)\("(.*?)"', (LESSONS / f"{lesson}.md").read_text("utf-8")
        )
        assert len(exercises) >= 6
        assert {each.figure for each in exercises} <= set(shown)
    assert len(EXERCISES) == sum(map(len, BY_LESSON.values()))
    assert not {SUMMARY, "finished", *BY_LESSON} & set(EXERCISES)


def test_a_seed_draws_what_it_always_did_whatever_its_capitals_and_accents():
    """Else the sheets that were printed last year would not be those of the page."""
    assert [Dice("Zoë").whole(0, 999), Dice("Zoë").scale(10, 1000)] == [75, 14]
    shell = EXERCISES["shell"]
    for spelled in (" ZOE\u0308  O'Ng", "zoe o’ng,", "\ufeffＺoë\xa0O-Ng"):
        assert shell.task(spelled, SHIPPED) == shell.task("Zoë O'Ng", SHIPPED)
    assert "in 31,100 dimensions" in shell.task("Zoë Ng", SHIPPED).ask


def two_groups(folder):
    words = [f"w{number}" for number in range(40)]
    vectors = write_glove(folder / "own.txt", words, 12)
    vectors[:8] += 9
    rows = (" ".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True))
    (folder / "own.txt").write_text("\n".join(rows))
    return write_course(folder, 'vectors = "own.txt"', {"one": words[:8], "two": words[8:16]})


@pytest.mark.parametrize(
    ("course", "kept", "dropped"),
    [(two_groups, "components", "long-step"), (lambda at: odd_course(at, 2), "shadow", "steps")],
)
def test_with_a_teachers_words_an_exercise_is_sound_or_left_out(tmp_path, course, kept, dropped):
    vocabulary = read_course(course(tmp_path)).words.vocabulary()
    offered = {
        e.name for some in exercises_for(BY_LESSON, HOMES, vocabulary).values() for e in some
    }
    assert kept in offered
    assert dropped not in offered
    for exercise in map(EXERCISES.get, sorted(offered)):
        if exercise.has_words:
            for task in check(exercise, ["Ann", "Bo"], vocabulary):
                assert not {"tiger", "sports", "feelings"} & set(re.findall(r"\w+", repr(task[:2])))


def posed(name, count=4):
    """Tasks, each with the numbers in its text."""
    for seed in seeds_for(name)[:count]:
        task = EXERCISES[name].task(seed, SHIPPED)
        written = re.findall(r"\d[\d,]*(?:\.\d+)?", task.ask.replace(", ", " "))
        yield task, [float(each.replace(",", "")) for each in written]


def accepts(task, answer):
    return task.goal.judge(f"{answer:.6f}" if answer > 0.01 else f"{answer:e}").right


def test_a_share_of_variance_is_that_of_a_cloud_with_those_widths():
    for task, (long, short, *_) in posed("variance-share"):
        variances = np.linalg.eigvalsh(np.cov([[long, long, -long, -long], [short, -short] * 2]))
        assert accepts(task, variances[1] / variances.sum())


def test_steps_are_those_that_repeated_multiplying_takes():
    for task, (factor,) in posed("steps"):
        detail = Bench("iteration", SHIPPED).see(task.start).readouts[1].detail
        rate = float(detail.partition("×")[2])
        assert accepts(task, next(n for n in range(999) if rate**n <= 1 / factor))


def test_far_dimensions_give_the_spread_and_the_radius_of_real_points():
    random = np.random.default_rng(0)
    for task, (_, _, dimensions) in posed("shell", 2):
        assert accepts(task, np.linalg.norm(random.standard_normal(int(dimensions))))
    # A squared gap has variance/mean² of 7/5 in a cube, 2 for Gaussians, and 1 on a sphere.
    for task, (spread,) in posed("square-root", 8):
        ratio = {"cube": 7 / 5, "gaussian": 2, "sphere": 1}[task.start["shape"]]
        assert accepts(task, ratio / 4 / (spread / 100) ** 2)


def test_tables_give_what_a_chi_squared_test_gives():
    for task, counts in posed("chi-squared"):
        row, totals = np.array(counts[:4]), np.array(counts[4:])
        expected = totals * row.sum() / totals.sum()
        assert accepts(task, ((row - expected) ** 2 / expected).sum() / row.sum())
    for task, (heavy, mass, near, light, far) in posed("inertia"):
        masses = np.repeat([mass / heavy, (100 - mass) / light], [int(heavy), int(light)]) / 100
        assert accepts(task, masses @ np.repeat([near, far], [int(heavy), int(light)]) ** 2)
    for task, (_, copies) in posed("division"):
        tenfold = Bench("piling", SHIPPED).see(task.start, copied="on").readouts[0].value
        assert accepts(task, float(tenfold) * 10 / copies)


def test_only_the_students_own_settings_count_and_a_miss_says_how_far_it_is():
    exercise = EXERCISES["sizes"]
    task = exercise.task("student 0", SHIPPED)
    assert exercise.judge(task, {**task.goal.solution, "wider": 1, "seed": 9}, "", SHIPPED).right

    exercise = EXERCISES["center"]
    task = exercise.task("Ann", SHIPPED)
    said = exercise.judge(task, {"edits": task.goal.solution["edits"] + ",2_1_1"}, "", SHIPPED).said
    assert said.startswith("Change only the row of")
    assert re.search(r"is 0\.\d\d from the center", exercise.judge(task, {}, "", SHIPPED).said)


def test_meaning_and_search_give_what_plain_vectors_give():
    for task, (_, distance) in posed("unit-length"):
        assert accepts(task, np.cos(2 * np.arcsin(distance / 2)))
    random = np.random.default_rng(0)
    for task, (_, error) in posed("random-shadow"):
        # The squared length of a unit vector's shadow is chi-squared.
        lengths = np.sqrt(random.chisquare(task.goal.answer, 5000) / task.goal.answer)
        assert 100 * lengths.std() == pytest.approx(error, rel=0.05)


def test_a_course_file_picks_exercises_or_lessons_and_names_what_it_cannot_have(tmp_path):
    def read(text, groups=None):
        return read_course(write_course(tmp_path, text, groups)).homework

    distance = tuple(each.name for each in BY_LESSON["distance"])
    assert read('homework = ["Impostor", "distance", "shell"]') == ("impostor", *distance)
    assert read("", {"homework": ["essay", "quiz", "shell", "pencil", "exam"]}) == ()
    for text, groups, reason in [
        ('homework = ["imposter"]', None, "Did you mean “impostor”"),
        ('lessons = ["maps"]\nhomework = ["shell"]', None, "needs “distance” among"),
        ('homework = ["two-as-one"]', {"one": list(SHIPPED.groups["food"])}, "course’s words"),
        ("", {"pets": ["dog", "cat", "horse"], "homework": ["shell", "distance"]}, "Move it"),
    ]:
        with pytest.raises(InputError, match=reason):
            read(text, groups)


def test_the_manual_lists_every_exercise():
    manual = (PROJECT / "docs/homework.md").read_text("utf-8")
    assert re.findall(r"^\|[^|]*\| `([\w-]+)` \|", manual, re.M) == list(EXERCISES)
