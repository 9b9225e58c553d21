"""Answers the homework page. It keeps nothing: each request brings the seed and the record."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from highdims.base.errors import InputError
from highdims.base.work import Work
from highdims.figures.kit.controls import Action, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import listed
from highdims.figures.kit.view import NOTHING, Download, Drawing, Grid, View
from highdims.homework import cards, record, sheets
from highdims.homework.cards import SUMMARY
from highdims.homework.catalog import EXERCISES
from highdims.homework.exercise import Exercise, as_texts
from highdims.homework.record import Effort
from highdims.readers.wording import quoted
from highdims.readers.words import Vocabulary, tidy


class Request(NamedTuple):
    do: str  # "open", "check" or "hint" for a student; "sheets" or "key" for a teacher
    wanted: str  # exercises and lessons, with commas
    offered: Mapping[str, Sequence[str]]  # the site's exercises, by lesson
    title: str = ""
    seed: str = ""
    record: object = None
    step: str = ""  # an exercise or the summary; by default, the first that is not solved
    settings: Mapping[str, str] = NOTHING
    typed: str = ""
    name: str = ""  # the student's, if that is not the seed
    date: str = ""
    students: str = ""
    link: str = ""


def replying(request: Request, vocabulary: Vocabulary) -> Work[dict[str, Any]]:
    known = {name for names in request.offered.values() for name in names}
    wanted = filter(None, (name.strip().lower() for name in request.wanted.split(",")))
    names = dict.fromkeys(each for name in wanted for each in request.offered.get(name, [name]))
    exercises = [EXERCISES[name] for name in names if name in known]
    unknown = [quoted(name) for name in names if name not in known][:5]
    note = f"Left out, since this site has no such exercise: {listed(unknown)}." * bool(unknown)
    if not exercises:
        raise InputError(note or "No exercise has been picked.")
    if request.do not in ("sheets", "key"):
        return {"note": note, **_for_student(request, exercises, vocabulary)}
    title, seeds = request.title, sheets.seeds_in(request.students)
    page = sheets.key(title) if request.do == "key" else sheets.sheet(title, request.link)
    return {"pages": (yield from sheets.printing(page, exercises, seeds, vocabulary))}


def _for_student(
    request: Request, exercises: Sequence[Exercise], vocabulary: Vocabulary
) -> dict[str, Any]:
    seed, efforts = sheets.checked_seed(request.seed), record.read_record(request.record)
    order = [*(each.name for each in exercises), SUMMARY]
    step = request.step
    if step not in order:
        step = next(name for name in order if not efforts.get(name, Effort()).solved)
    if step == SUMMARY:
        name = [f"Name: {tidy(request.name)}"] * bool(request.name.strip())
        heading = [request.title, *name, f"Numbers for: {seed}", f"Date: {request.date}"]
        parts = {"summary": record.summary(exercises, efforts, heading)}
    else:
        at = order.index(step)
        effort, parts = _attempt(request, exercises[at], at + 1, order[at + 1], efforts, vocabulary)
        efforts |= {step: effort} if any(effort) else {}
    return {
        **parts,
        "step": step,
        "steps": cards.steps(exercises, efforts, step),
        "record": efforts,
        # A learning system has little room, and shows no summary.
        "brief": {name: effort[:-1] for name, effort in efforts.items()},
        "score": record.score(exercises, efforts),
        "complete": record.solved(exercises, efforts) == len(exercises),
    }


def _attempt(
    request: Request,
    exercise: Exercise,
    number: int,
    following: str,
    efforts: record.Record,
    vocabulary: Vocabulary,
) -> tuple[Effort, dict[str, Any]]:
    task, verdict = exercise.task(request.seed, vocabulary), None
    effort = efforts.get(exercise.name, Effort())
    if request.do == "check":
        verdict = exercise.judge(task, request.settings, request.typed, vocabulary)
        effort = effort.after(verdict, exercise.sliders(task, request.settings, vocabulary))
    elif request.do == "hint":
        effort = effort.hinted(len(task.hints))
    return effort, {
        "question": cards.question(number, exercise, task),
        "answer": cards.answer_row(task),
        "verdict": cards.verdict_line(effort, verdict),
        "guidance": cards.guidance(task, effort, following),
        "figure": {
            "name": exercise.figure,
            "start": as_texts(task.start),
            "watched": task.watched,
            "style": cards.figure_style(task),
        },
    }


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    request: str = setting(Action("A `Request`, in JSON"))


def _draw(settings: Settings) -> Drawing:
    reply = yield from replying(Request(**json.loads(settings.request)), settings.vocabulary)
    return View("", Grid("", [], []), download=Download("reply.json", json.dumps(reply)))


# With the form of a figure it takes turns with the one beside it, reports progress and can be
# cancelled. It draws nothing, and hands over its reply as a view hands over a file.
DESK = Figure("Homework", "", Settings, _draw)
