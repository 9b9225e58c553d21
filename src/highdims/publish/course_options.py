"""The options by which `build` and `serve` choose a course."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from highdims.publish.course import Course


def add_course_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--course", type=Path, metavar="FILE", help="a TOML file: your title, words and vectors"
    )
    parser.add_argument(
        "--lessons",
        nargs="+",
        metavar="NAME",
        help="only these, such as: projection distance (replaces the course's own choice)",
    )
    parser.add_argument(
        "--encoder",
        metavar="MODEL",
        help="the sentence model to offer: standard, none, a folder or a hub name",
    )


def course_of(options: Namespace) -> "Course":
    from highdims.publish.course import Course, chosen_lessons, read_course

    names = [name for each in options.lessons or () for name in each.split(",") if name.strip()]
    lessons = chosen_lessons(names, "--lessons") if options.lessons else ()
    course = read_course(options.course) if options.course else Course()
    if options.encoder is not None:
        course = course.with_encoder(options.encoder, Path())
    for note in course.notes:
        print(note)
    return replace(course, lessons=lessons or course.lessons)
