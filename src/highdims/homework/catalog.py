"""Every exercise, by its lesson and by its name."""

from collections.abc import Mapping, Sequence

from highdims.homework.exercises import correspondence, distance, maps, meaning, projection

BY_LESSON = {
    "projection": projection.EXERCISES,
    "distance": distance.EXERCISES,
    "meaning": meaning.EXERCISES,
    "maps": maps.EXERCISES,
    "correspondence": correspondence.EXERCISES,
}
EXERCISES = {each.name: each for lesson in BY_LESSON.values() for each in lesson}


def expanded(names: Sequence[str], offered: Mapping[str, Sequence[str]]) -> list[str]:
    """A lesson's name stands for all its exercises."""
    tidied = filter(None, (name.strip().lower() for name in names))
    return list(dict.fromkeys(each for name in tidied for each in offered.get(name, [name])))
