"""Build the site into a folder that any static host can serve, or into a SCORM package."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from highdims.publish.course_options import add_course_arguments, course_of
from highdims.publish.terminal import with_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: dist, unless --scorm")
    add_course_arguments(parser)
    parser.add_argument(
        "--scorm", type=Path, metavar="OUT.zip", help="make a SCORM 1.2 package of the lessons"
    )
    parser.add_argument("--cells", action="store_true", help=SUPPRESS)  # what 0.1.0 needed for them


def run(options: Namespace) -> None:
    from highdims.publish import scorm
    from highdims.publish.output import write
    from highdims.publish.site import building_site

    if options.scorm:
        scorm.check_place(options.scorm)
    course = course_of(options)
    if options.scorm:
        package = with_progress(scorm.building_package(course))
        scorm.write_package(package, options.scorm)
        print(f"Built {options.scorm} ({len(package):,} bytes)")
        if len(scorm.items_of(course)) > 1:
            print(
                "In Moodle, set its “Grading method” to “Average grade”, or the best part counts."
            )
    if options.out or not options.scorm:
        folder = options.out or Path("dist")
        write(with_progress(building_site(course=course)), folder)
        print(f"Built the site in {folder}")
