"""The host, with a clock that only the figures' own steps move."""

import json
from dataclasses import dataclass, replace

import numpy as np
import pytest

from highdims.base.errors import InputError
from highdims.base.work import Progress, Waiting
from highdims.figures.kit.answer import view_of
from highdims.figures.kit.controls import Action, Slider, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.tags import tag
from highdims.figures.kit.view import Dots, Elsewhere, Grid, Positions, Refusal, Scene, View, Wait
from highdims.host import Host


@dataclass(frozen=True)
class Settings:
    count: int = setting(Slider("Count", 3, 0, 1000))
    add: str = setting(Action("Add"))


def view(text, **parts):
    return View(text, Grid("", [], []), **parts)


def scene(positions):
    labels = [f"label {row}" for row in range(len(positions))]
    dots = Dots("map", positions, labels, np.zeros(len(labels), int), [], ["x", "y"])
    return Scene(dots, "count", None, [], 0)


class Page:
    def __init__(self):
        self.now, self.reports, self.figures, self.tickets = 0.0, [], {}, 0
        self.host = Host(self.figures.__getitem__, self.receive, lambda: self.now)

    def receive(self, report, positions):
        self.reports.append(json.loads(json.dumps(report)) | {"positions": positions})

    def ask(self, draw, client=1, state=None, changed=(), dots="", still=False, **texts):
        self.figures[draw.__name__] = Figure("", "", Settings, draw, state=state)
        self.tickets += 1
        question = {"figure": draw.__name__, "texts": texts, "dots": dots, "changed": changed}
        question |= {"still": still}
        self.host.hear({"type": "ask", "client": client, "ticket": self.tickets, **question})

    def run(self):
        while (delay := self.host.step()) is not None:
            self.now += delay
        return self.reports

    @property
    def shown(self):
        return [each["answer"]["description"] for each in self.reports if each["type"] == "view"]


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def steps():
    return []


@pytest.fixture
def slow(page, steps):
    def slow(settings):
        try:
            for number in range(settings.count):
                page.now += 0.04
                steps.append(settings.add)
                yield Progress("Working", number / settings.count)
        finally:
            steps.append("closed")
        return view(f"slow {settings.add}")

    return slow


def quick(settings):
    return view("quick")


def test_a_new_question_is_answered_between_two_steps_of_long_work(page, slow, steps):
    page.ask(slow, count="100", add="a")
    page.host.step()
    page.ask(quick, client=2)
    page.host.step()
    assert (page.shown, steps) == (["quick"], ["a"])
    page.run()
    assert page.shown == ["quick", "slow a"]


def test_long_jobs_take_turns(page, slow, steps):
    for client, name in enumerate("abc"):
        page.ask(slow, client=client, add=name)
    page.run()
    assert "".join(steps[:9]) == "abcabcabc"


def test_dropped_work_is_closed_and_says_no_more(page, slow, steps):
    page.ask(slow, count="100", add="a")
    page.host.step()
    page.host.hear({"type": "drop", "client": 1})
    assert (page.run(), steps) == ([], ["a", "closed"])


def test_a_clients_new_question_replaces_its_old_one(page, slow):
    page.ask(slow, add="old")
    page.host.step()
    page.ask(slow, add="new")
    assert [(each["ticket"], each["last"]) for each in page.run()] == [(2, True)]


def test_quick_work_is_silent_and_slow_work_tells_now_and_then(page, slow):
    page.ask(slow, count="3")
    assert [each["type"] for each in page.run()] == ["view"]
    page.ask(slow, count="100")
    fractions = [each["fraction"] for each in page.run() if each["type"] == "progress"]
    assert fractions == [number / 100 for number in range(3, 100, 4)]


def test_a_wait_leaves_the_engine_free_and_each_view_has_its_settings(page):
    def play(settings):
        yield view("one", settings=replace(settings, count=1))
        yield Wait(0.5)
        return view("two")

    page.ask(play)
    assert [page.host.step(), page.host.step()] == [0, 0.5]
    page.ask(quick, client=2)
    told = [
        (each["answer"]["texts"]["count"], each["settled"])
        for each in page.run()
        if "answer" in each
    ]
    assert (page.shown, page.now) == (["one", "quick", "two"], 0.5)
    assert told == [("1", False), ("3", True), ("3", True)]


def test_each_client_has_a_state_of_its_own_until_it_leaves(page):
    def collect(settings, words):
        words.append(settings.add)
        return view("".join(words))

    for client, word in [(1, "a"), (2, "x"), (1, "b"), (2, "y")]:
        page.ask(collect, client, list, add=word)
        page.run()
    page.host.hear({"type": "leave", "client": 1})
    page.ask(collect, 1, list, add="c")
    page.run()
    assert page.shown == ["a", "x", "ab", "xy", "c"]


def test_a_move_sends_twelve_bytes_a_dot_and_labels_only_once(page):
    start, middle, end = np.random.default_rng(0).normal(size=(3, 500, 2))

    def form(settings):
        yield view("start", scene=scene(start))
        yield Positions(middle)
        return view("end", scene=scene(end))

    page.ask(form)
    first, frame, last = page.run()
    assert len(first["answer"]["scene"]["dots"]["labels"]) == 500
    assert frame.keys() == {"type", "dots", "client", "ticket", "positions"}
    assert last["answer"]["scene"]["dots"] is None
    for report, places in [(frame, middle), (last, end)]:
        sent = np.frombuffer(report["positions"], "<f4").reshape(500, 3)
        wanted = np.c_[places, np.zeros(500)] / np.hypot(*places.T).max()
        np.testing.assert_allclose(sent, wanted, atol=1e-6)
    assert view_of(page.figures["form"], {}).description == "end"


@pytest.mark.parametrize(("work", "lasts"), [(0, 1), (0.01, 1), (0.05, 3)])
def test_frames_come_no_faster_than_a_screen_shows_them_and_slow_ones_never_wait(page, work, lasts):
    def form(settings):
        yield view("start")
        for _ in range(60):
            page.now += work
            yield Positions(np.zeros((1, 2)))
        return view("end")

    page.ask(form)
    assert len(page.run()) == 62
    assert page.now == pytest.approx(lasts)


def test_a_page_that_wants_stillness_gets_only_the_result(page):
    def form(settings):
        yield view("start", passing=True)
        yield Positions(np.zeros((1, 2)))
        yield view("nearly")
        return view("end")

    page.ask(form, still=True)
    assert (len(page.run()), page.shown, page.now) == (2, ["nearly", "end"], 0)


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (InputError("No."), {"type": "refusal", "reason": "No.", "control": ""}),
        (Refusal("Which?", "add", tag("b", "<")), {"control": "add", "html": "<b>&lt;</b>"}),
        (MemoryError(), {"type": "refusal"}),
        (Elsewhere({"count": 5}), {"type": "elsewhere", "changes": {"count": "5"}}),
        (KeyError("k"), {"type": "fault", "reason": "KeyError: 'k'"}),
    ],
)
def test_an_error_ends_only_its_own_job(page, slow, error, told):
    def failing(settings):
        yield Progress("Working", 0)
        raise error

    page.ask(slow, client=2)
    page.ask(failing)
    assert told.items() <= page.run()[0].items()
    assert page.shown == ["slow "]


def test_a_bad_number_is_refused_if_just_typed_and_noted_if_from_an_address(page):
    page.ask(quick, count="5000", changed=["count"])
    page.ask(quick, client=2, count="5000")
    refusal, shown = page.run()
    assert (refusal["control"], "0 to 1,000" in refusal["reason"]) == ("count", True)
    assert "Showing 3 instead" in shown["answer"]["html"]


def test_work_that_goes_on_elsewhere_is_looked_at_less_and_less_often():
    page, looks = Page(), []

    def draw(settings):
        while page.now < 1:
            looks.append(page.now)
            yield Waiting("Embedding", 0)
        return view("done")

    page.ask(draw)
    assert "progress" in [report["type"] for report in page.run()]
    assert page.shown == ["done"]
    assert np.diff(looks)[[0, -1]] == pytest.approx([0.002, 0.03])
