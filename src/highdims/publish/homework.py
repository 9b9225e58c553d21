"""Which exercises a site can offer, and which of them a course file picks."""

from collections.abc import Container, Iterable, Sequence
from difflib import get_close_matches

from highdims.base.errors import InputError
from highdims.homework.catalog import BY_LESSON
from highdims.homework.exercise import Exercise
from highdims.readers.wording import quoted
from highdims.readers.words import SHIPPED, Vocabulary

# What each name in a course file stands for, and the lesson of that.
_MEANS = {
    name: (lesson, exercises)
    for lesson, every in BY_LESSON.items()
    for name, exercises in [(lesson, every), *((each.name, [each]) for each in every)]
}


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


def is_known(name: str) -> bool:
    return name in _MEANS


def picked(names: Sequence[str], lessons: Sequence[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    """The exercises that a course file's `homework` means. No `lessons` means all of them."""
    chosen: list[str] = []
    for name in (each.strip().lower() for each in names):
        named = f"“homework” names {quoted(name)}, which"
        if name not in _MEANS:
            guess = "".join(
                f" Did you mean “{n}”?" for n in get_close_matches(name[:40], _MEANS, 1)
            )
            raise InputError(f"{named} is no exercise and no lesson.{guess}")
        lesson, exercises = _MEANS[name]
        if lessons and lesson not in lessons:
            raise InputError(f"{named} needs “{lesson}” among the “lessons”.")
        if not (sound := [each.name for each in exercises if _is_sound(each, vocabulary)]):
            raise InputError(f"{named} does not work with this course’s words. Leave it out.")
        chosen += sound
    return tuple(dict.fromkeys(chosen))


def _is_sound(exercise: Exercise, vocabulary: Vocabulary) -> bool:
    """The tests try every exercise on the package's own words, so a build need not."""
    tried = not exercise.has_words or vocabulary.checksum == SHIPPED.checksum
    return tried or exercise.suits(vocabulary)
