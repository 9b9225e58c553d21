"""One query, searched for by meaning and by keywords."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from highdims.figures.kit.controls import setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import ordinal
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.sketch import INK, MUTED, RULE, Sketch
from highdims.figures.kit.view import Drawing, Grid, Panel, Readout, View
from highdims.figures.search.asking import FILES, FIND, Asked, asking, completed, query_control
from highdims.figures.search.lettering import WAITING, write_passages, write_remark
from highdims.maths.keywords import bm25, fused, stems
from highdims.readers.passages import passages, queries
from highdims.readers.words import Vocabulary

WAYS = {"meaning": "By meaning", "keywords": "By keywords", "fused": "Fused"}
_LISTED = 3
_TEXT, _HEAD, _ROW = 16, 18, 38  # pixels
_REMARKS = {"meaning": WAITING, "keywords": "No passage has a keyword of this query."}


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    query: str = setting(query_control("famous musician who lost his hearing"))
    find: str = setting(FIND)


@cache
def _stemmed() -> list[Counter[str]]:
    return [stems(text) for text in passages().labels]


def rankings(asked: Asked) -> dict[str, list[int]]:
    """For each of the `WAYS`. Keywords list only the passages that share one."""
    scores = bm25(_stemmed(), stems(asked.text))
    by_keywords = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
    both = fused(asked.ranking, by_keywords)
    return {"meaning": asked.ranking, "keywords": by_keywords, "fused": both}


def draw(settings: Settings) -> Drawing:
    asked = yield from asking(settings)
    found, texts = rankings(asked), passages().labels
    firsts = (
        f"{WAYS[way]}: {texts[found[way][0]] if found[way] else remark}"
        for way, remark in _REMARKS.items()
    )
    rows = [
        [WAYS[way], ordinal(rank), texts[row]]
        for way, ranking in found.items()
        for rank, row in enumerate(ranking[:_LISTED], 1)
    ]
    view = View(
        description=" ".join([f"The first results for {asked.quoted}.", *firsts]),
        data=Grid("The first results", ["Search", "Rank", "Passage"], rows),
        charts=[_picture(asked, found)],
        readouts=[
            Readout(way, way.capitalize(), _place(asked.answer, found[way]), "right answer")
            for way, label in WAYS.items()
        ],
    )
    return completed(view, settings, asked)


def _place(answer: int | None, ranking: list[int]) -> str:
    if answer is None:
        return "–"
    return ordinal(ranking.index(answer) + 1) if answer in ranking else "missed"


def _picture(asked: Asked, found: dict[str, list[int]]) -> Panel:
    half = _HEAD + _LISTED * _ROW
    sketch = Sketch((0, 340), (-2 * half, 0), (340, 2 * half))
    for top, (way, remark) in zip((0, -half), _REMARKS.items(), strict=True):
        rows = found[way][:_LISTED]
        sketch.texts((0, top - 9), [WAYS[way]], "start", bold=True, color=MUTED)
        sketch.lines((0, top - _HEAD), (340, top - _HEAD), 1, color=RULE)
        levels = [top - _HEAD - _ROW * (rank + 0.5) for rank in range(len(rows))]
        marks = ["✓" if row == asked.answer else str(rank) for rank, row in enumerate(rows, 1)]
        colors = [ACCENT if row == asked.answer else INK for row in rows]
        sketch.texts([(5, level) for level in levels], marks, color=colors)
        matched = stems(asked.text) if way == "keywords" else ()
        places = [(_TEXT, level) for level in levels]
        write_passages(sketch, rows, places, colors, 340 - _TEXT, matched)
        write_remark(sketch, (170, top - half / 2), "" if rows else remark)
    return sketch.panel(asked.quoted)


FIGURE = Figure(
    title="Meaning against keywords",
    caption="The first results of two searches. A check marks a listed query’s right answer.",
    settings=Settings,
    embeds_text=True,
    draw=draw,
    prerendered=lambda _: [{"query": text} for text in queries().labels],
    needs=FILES,
)
