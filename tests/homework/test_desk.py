import html
import re

import pytest

from highdims.base.errors import InputError
from highdims.base.work import finish
from highdims.homework.catalog import EXERCISES
from highdims.homework.desk import Request, replying
from highdims.readers.words import SHIPPED

OFFERED = {"distance": ["shell", "right-angles"], "projection": ["shadow"]}


def ask(do, wanted="distance", **more):
    return finish(replying(Request(do, wanted, OFFERED, "Homework", **more), SHIPPED))


def answer(seed):
    return str(EXERCISES["shell"].task(seed, SHIPPED).goal.answer)


def test_tries_and_hints_are_counted_until_it_is_solved_and_then_that_stands():
    record = {}
    for do, typed in [("check", "1"), ("hint", ""), ("check", answer("Ann")), ("check", "2")]:
        reply = ask(do, seed="Ann", step="shell", typed=typed, record=record)
        record = {name: list(effort) for name, effort in reply["record"].items()}
    assert "that stands" in reply["verdict"]
    assert (reply["brief"], reply["score"], reply["complete"]) == ({"shell": (1, 2, 1)}, 50, False)
    assert ask("open", seed="Ann", record=record)["step"] == "right-angles"
    summary = ask("open", seed="Ann", record=record, step="summary", date="today")["summary"]
    assert summary.splitlines() == [
        "Homework",
        "Numbers for: Ann",
        "Date: today",
        "Solved: 1 of 2",
        "",
        "1. Where a bell curve keeps its points (solved at the 2nd try, with 1 hint)",
        f"   Answer: {float(answer('Ann')):.6g}.",
        "",
        "2. Nearly at right angles (not tried)",
    ]


@pytest.mark.parametrize("record", [[], "x", {"shell": 1}, {"shell": [1]}, {"shell": [0, -1, 0]}])
def test_a_record_in_another_form_is_no_record(record):
    assert ask("open", seed="Ann", record=record)["record"] == {}


def test_what_the_site_lacks_is_named_and_left_out():
    reply = ask("open", "Shadow, tears,<b>,shadow,", seed="Ann")
    assert reply["steps"].count("<button") == 2
    assert "“tears” and “<b>”" in reply["note"]
    with pytest.raises(InputError, match="no such exercise: “maps”"):
        ask("open", "maps", seed="Ann")


def test_sheets_and_key_hold_each_students_own_tasks_and_names_stay_text():
    names = ["Ng, Zoë", "<i>Bo</i> & #1"]
    request = {"students": "\r\n".join(["", *names, " "]), "link": "https://a.org/h#exercises=x"}
    sheets, key = (ask(do, **request)["pages"].split("<article")[1:] for do in ("sheets", "key"))
    for name, sheet, own_key in zip(names, sheets, key, strict=True):
        task = EXERCISES["shell"].task(name, SHIPPED)
        assert html.escape(name) in sheet
        assert html.escape(task.ask) in sheet
        assert task.goal.told in own_key
        assert task.goal.told not in sheet
    assert re.search('href="[^"]*&amp;seed=%3Ci%3EBo%3C%2Fi%3E%20%26%20%231"', sheets[1])
    assert "seed=class" in ask("sheets")["pages"]


@pytest.mark.parametrize(
    ("students", "reason"),
    [
        ("Ann Lee\nann  lee", "stands twice"),
        ("x" * 101, "too long"),
        ("\n".join(map(str, range(301))), "300 at a time"),
    ],
)
def test_a_list_of_students_that_cannot_be_served_is_refused(students, reason):
    with pytest.raises(InputError, match=reason):
        ask("key", students=students)
