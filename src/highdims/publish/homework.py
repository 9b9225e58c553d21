"""Which exercises a site can offer."""

from collections.abc import Container, Iterable, Sequence
from difflib import get_close_matches

from highdims.base.errors import InputError
from highdims.homework.catalog import BY_LESSON, EXERCISES, expanded
from highdims.homework.exercise import Exercise
from highdims.readers.wording import quoted
from highdims.readers.words import SHIPPED, Vocabulary
from highdims.registry import HOMES


def exercises_for(
    lessons: Iterable[str], embeds: Container[str], vocabulary: Vocabulary
) -> dict[str, list[Exercise]]:
    """By lesson, those whose figure ships and that are sound with these words."""
    found = {
        lesson: [e for e in BY_LESSON[lesson] if e.figure in embeds and _is_sound(e, vocabulary)]
        for lesson in lessons
        if lesson in BY_LESSON
    }
    return {lesson: exercises for lesson, exercises in found.items() if exercises}


def picked(names: Sequence[str], lessons: Sequence[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    """The exercises that a course file's `homework` means. No `lessons` means all of them."""
    possible = exercises_for(lessons or BY_LESSON, HOMES, vocabulary)
    by_lesson = {lesson: [each.name for each in some] for lesson, some in possible.items()}
    chosen = expanded(names, by_lesson)
    for name in chosen:
        if not any(name in some for some in by_lesson.values()):
            raise InputError(f"“homework” names {quoted(name)}, {_why_not(name, lessons)}")
    return tuple(chosen)


def is_known(name: str) -> bool:
    return name in EXERCISES or name in BY_LESSON


def _why_not(name: str, lessons: Sequence[str]) -> str:
    home = next(
        (n for n, some in BY_LESSON.items() if name == n or EXERCISES.get(name) in some), ""
    )
    if home and lessons and home not in lessons:
        return f"which needs “{home}” among the “lessons”."
    if home:
        return "which does not work with this course’s words. Leave it out."
    close = get_close_matches(name[:40], [*BY_LESSON, *EXERCISES], 1)
    return "which is no exercise and no lesson." + "".join(f" Did you mean “{c}”?" for c in close)


def _is_sound(exercise: Exercise, vocabulary: Vocabulary) -> bool:
    """The tests try every exercise on the package's own words, so a build need not."""
    tried = not exercise.has_words or vocabulary.checksum == SHIPPED.checksum
    return tried or exercise.suits(vocabulary)
