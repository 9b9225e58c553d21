"""A SCORM 1.2 package: a zip file in which each lesson reports its own score."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from highdims.base.errors import InputError
from highdims.base.work import Work
from highdims.homework.catalog import BY_LESSON
from highdims.publish.course import Course
from highdims.publish.lessons import about, page_names
from highdims.publish.output import digest, write_whole
from highdims.publish.site import building_site
from highdims.publish.templates import render

_LONG_AGO = (1980, 1, 1, 0, 0, 0)


def items_of(course: Course) -> list[dict[str, Any]]:
    """The pages that each report a score: the lessons, and then any homework on them."""
    lessons = [about(name) for name in course.lessons or page_names() if about(name)["lesson"]]
    if not lessons:
        known = ", ".join(name for name in page_names() if about(name)["lesson"])
        raise InputError(f"A package needs at least one of these lessons: {known}.")
    exercises = {each.name for lesson in lessons for each in BY_LESSON.get(lesson["name"], ())}
    return lessons + [about("homework")] * bool(exercises.intersection(course.homework))


def building_package(course: Course) -> Work[bytes]:
    items = items_of(course)
    several = sum(item["lesson"] for item in items) > 1
    names = [item["name"] for item in items]
    files = yield from building_site(names, course, scorm=True)
    manifest = render(
        "imsmanifest.xml",
        title=course.title or (about("index") if several else items[0])["title"],
        lessons=items,
        shared=[path for path in files if path.removesuffix(".html") not in names],
    )
    return _zipped({"imsmanifest.xml": manifest.encode()} | files)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path, _LONG_AGO)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 9)
        archive.comment = _seal(archive)
    return stream.getvalue()


def _seal(archive: zipfile.ZipFile) -> bytes:
    """Marks a package as a build's own, for as long as nobody changes what is in it."""
    contents = [(entry.filename, entry.CRC) for entry in archive.infolist()]
    return f"highdims {digest(repr(contents).encode())}".encode()


def check_place(path: Path) -> None:
    """Refuse to put a package where it would replace anything but an earlier one."""
    if not path.is_symlink():
        if not path.exists():
            return
        if path.is_file() and zipfile.is_zipfile(path):
            with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
                if archive.comment == _seal(archive):
                    return
    raise InputError(
        f"{path} is in the way, and is not a package as a build left it. "
        "Move it, or give --scorm another name."
    )


def write_package(package: bytes, path: Path) -> None:
    """An interrupted build leaves the earlier package whole."""
    check_place(path)
    write_whole(path, package, path.with_name(f".{path.name}.highdims-draft"))
