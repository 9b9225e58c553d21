"""The homework page: the teacher's picker, and room for the student's work."""

from collections.abc import Sequence
from typing import Any

from highdims.figures.kit.tags import Html
from highdims.homework.sheets import COMMON_SEED
from highdims.publish.homework import exercises_for
from highdims.publish.templates import render
from highdims.readers.words import Vocabulary


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    def homework(pages: Sequence[dict[str, Any]], embeds: Sequence[str]) -> Html:
        entries = {page["name"]: page for page in pages}
        lessons = exercises_for(entries, embeds, vocabulary)
        names = {lesson: [each.name for each in some] for lesson, some in lessons.items()}
        known = {name for some in names.values() for name in some}
        picked = [name for name in entries["homework"]["picked"] if name in known]
        config = {
            "offered": names,
            "picked": picked,
            "title": ": ".join(filter(None, ["Homework", entries["homework"]["course"]])),
            # Progress is kept by this, for other words make other exercises.
            "words": vocabulary.checksum,
            "commonSeed": COMMON_SEED,
        }
        return Html(render("homework.html", lessons=lessons, pages=entries, config=config).strip())

    return {"homework": homework}
