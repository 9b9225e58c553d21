"""Has the page run the model, in workers of its own. The other end is site/js/encoder/."""

import json
from collections import deque
from collections.abc import Generator, Sequence
from typing import Any

import numpy as np

from highdims.base.space import Floats, Integers

# Enough to keep every worker busy, and little to waste if the reader cancels.
_UNDER_WAY = 8


class InPage:
    def __init__(self, line: Any) -> None:
        self._line = line

    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, list[list[int]] | None]:
        ticket = self._line.ask(json.dumps({"texts": list(texts)}))
        try:
            reply = yield from self._reply(ticket)
        finally:
            self._line.forget(ticket)
        tokens: list[list[int]] | None = json.loads(reply.tokens)
        return tokens

    def run(self, batches: Sequence[Integers]) -> Generator[Floats | None, None, None]:
        tickets: deque[int] = deque()
        try:
            for done, batch in enumerate(batches):
                for ahead in batches[done + len(tickets) : done + _UNDER_WAY]:
                    tickets.append(self._line.ask(json.dumps({"batch": ahead.tolist()})))
                reply = yield from self._reply(tickets[0])
                self._line.forget(tickets.popleft())
                yield np.frombuffer(reply.states.to_bytes(), "<f4").reshape(*batch.shape, -1)
        finally:
            for ticket in tickets:
                self._line.forget(ticket)

    def _reply(self, ticket: int) -> Generator[None, None, Any]:
        while (reply := self._line.reply(ticket)) is None:
            yield None
        return reply
