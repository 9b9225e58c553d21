"""Every exercise, by its lesson and by its name."""

from highdims.homework.exercises import correspondence, distance, maps, meaning, projection, search

BY_LESSON = {
    "projection": projection.EXERCISES,
    "distance": distance.EXERCISES,
    "meaning": meaning.EXERCISES,
    "search": search.EXERCISES,
    "maps": maps.EXERCISES,
    "correspondence": correspondence.EXERCISES,
}
EXERCISES = {each.name: each for lesson in BY_LESSON.values() for each in lesson}
