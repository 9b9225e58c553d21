"""Runs the live figures of one engine, a step at a time. It knows no browser and no notebook.

Whoever owns it passes on each message from a page with `hear`, and calls `step` for as long as
that names a delay. Between two steps anything may be heard, so work is cancelled by dropping it.
"""

import time
from collections.abc import Callable, Mapping
from typing import Any

from highdims.base.errors import InputError
from highdims.base.work import Progress, Waiting
from highdims.figures.kit.answer import drawing_of, message, packed, packed_as_given
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.settings import controls_of, opening
from highdims.figures.kit.view import Drawing, Elsewhere, Piece, Positions, Refusal, View, Wait
from highdims.figures.kit.word_link import vocabulary_in
from highdims.readers.words import SHIPPED, Vocabulary

Message = Mapping[str, Any]
Send = Callable[[Message, bytes], object]
"""Takes a report as JSON data, and the packed positions or the piece that goes with it, if any."""

# Quick work stays silent.
PROGRESS_SECONDS = 0.15
# Steps shorter than this are taken several at a time, for each turn costs a message.
_TURN_SECONDS = 0.008
# Seconds until work that goes on elsewhere is looked at again. The longer it takes, the later.
_SOONEST, _LATEST = 0.002, 0.03
# A screen would not show frames that came faster.
FRAME_SECONDS = 1 / 60


class _Client:
    """What lasts of one figure on one page, from question to question."""

    def __init__(self) -> None:
        self.state: Any = None
        self.moved = ""  # the key of the dots that `Positions` have moved


class _Job:
    def __init__(self, question: Message, client: _Client, steps: Drawing, now: float) -> None:
        self.question, self.client, self.steps = question, client, steps
        self.dots: str = question["dots"]  # the key of those that the page has
        self.due = -1.0  # A new question goes before all that have had a turn.
        self.told = self.framed = now
        self.awaited: Waiting | None = None
        self.pause = 0.0
        self.still: bool = question["still"]  # The page wants the result, and no frames before it.


class Host:
    def __init__(
        self,
        figure_named: Callable[[str], Figure],
        send: Send,
        clock: Callable[[], float] = time.monotonic,
        vocabulary: Vocabulary = SHIPPED,
    ) -> None:
        self._figure_named, self._send, self._clock = figure_named, send, clock
        self._vocabulary = vocabulary
        self._clients: dict[int, _Client] = {}
        self._jobs: dict[int, _Job] = {}

    def hear(self, heard: Message) -> None:
        """Any message ends its client's work. "ask" starts new work; "leave" frees its state."""
        number = heard["client"]
        if job := self._jobs.pop(number, None):
            job.steps.close()
        if heard["type"] == "ask":
            client = self._clients.setdefault(number, _Client())
            self._jobs[number] = _Job(heard, client, self._drawing(heard, client), self._clock())
        elif heard["type"] == "leave":
            self._clients.pop(number, None)

    def step(self) -> float | None:
        """Give a turn to the job that has waited longest. Returns the seconds until the next."""
        job = min(self._jobs.values(), key=lambda job: job.due, default=None)
        if job and job.due <= self._clock():
            try:
                self._turn(job)
            except Exception as error:  # One figure's fault must not stop the others.
                self._end(job)
                self._report(job, _report_of(error))
        return min((max(0, job.due - self._clock()) for job in self._jobs.values()), default=None)

    def _drawing(self, question: Message, client: _Client) -> Drawing:
        figure = self._figure_named(question["figure"])
        # A bad text in an address gives way to the default, but one just typed is refused.
        vocabulary = vocabulary_in(question["texts"], self._vocabulary)
        for name, control in controls_of(opening(figure.settings, vocabulary)).items():
            try:
                if name in question["changed"]:
                    control.parse(question["texts"][name])
            except InputError as error:
                raise Refusal(str(error), name) from None
        if figure.state and client.state is None:
            client.state = figure.state()
        return (yield from drawing_of(figure, question["texts"], client.state, self._vocabulary))

    def _turn(self, job: _Job) -> None:
        until = self._clock() + _TURN_SECONDS
        try:
            step = next(job.steps)
            while type(step) is Progress and self._clock() < until:
                step = next(job.steps)
        except StopIteration as end:
            self._show(job, end.value, last=True)
            self._end(job)
            return
        job.due = self._clock()
        match step:
            case View(passing=True) | Positions() if job.still:
                job.client.moved = job.dots
            case View():
                self._show(job, step, last=False)
            case Positions():
                job.client.moved = job.dots
                places = packed(step.positions) if job.dots else packed_as_given(step.positions)
                self._report(job, {"type": "positions", "dots": job.dots}, places)
                job.due = job.framed = max(job.due, job.framed + FRAME_SECONDS)
            case Piece():
                self._report(job, {"type": "piece"}, step.content)
            case Wait():
                job.due += step.seconds
                self._report(job, {"type": "wait"})
            case Progress() if job.due - job.told >= PROGRESS_SECONDS:
                job.told = job.due
                self._report(job, {"type": "progress", **step._asdict()})
        if isinstance(step, Waiting):
            job.pause = min(job.pause + _SOONEST, _LATEST) if step == job.awaited else _SOONEST
            job.awaited = step
            job.due += job.pause

    def _show(self, job: _Job, view: View, last: bool) -> None:
        answer = message(job.question["figure"], view, job.dots)
        dots = view.scene.dots if view.scene else None
        # The page has these dots, but who knows from which moment of their move.
        moved = packed(dots.positions) if dots and dots.key == job.dots == job.client.moved else b""
        job.dots = dots.key if dots else ""
        report = {"type": "view", "answer": answer, "last": last, "settled": last or view.settled}
        self._report(job, report, moved)

    def _end(self, job: _Job) -> None:
        del self._jobs[job.question["client"]]
        job.steps.close()

    def _report(self, job: _Job, report: Message, positions: bytes = b"") -> None:
        sender = {name: job.question[name] for name in ("client", "ticket")}
        self._send({**report, **sender}, positions)


def _report_of(error: Exception) -> Message:
    match error:
        case Elsewhere():
            texts = {name: str(value) for name, value in error.changes.items()}
            return {"type": "elsewhere", "changes": texts}
        case Refusal():
            beside = {"control": error.control, "html": error.html or ""}
            return {"type": "refusal", "reason": str(error), **beside}
        case InputError():
            return _report_of(Refusal(str(error)))
        case MemoryError():
            return _report_of(Refusal("This needs more memory than the browser gives a page."))
    return {"type": "fault", "reason": f"{type(error).__name__}: {error}"}
