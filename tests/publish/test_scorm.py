import io
import json
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from highdims import InputError
from highdims.base.work import finish
from highdims.homework.catalog import BY_LESSON
from highdims.publish import scorm
from highdims.publish.cli import main
from highdims.publish.course import read_course
from highdims.publish.lessons import LESSONS
from support.courses import odd_course, package
from support.questions import FIRST_ANSWERS

IMS = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}
TYPE = "{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype"


def test_the_manifest_launches_each_lesson_alone_and_lists_every_file(tmp_path):
    course = read_course(odd_course(tmp_path, lessons=["distance", "projection"]))
    archive = zipfile.ZipFile(io.BytesIO(finish(scorm.building_package(course))))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    resources = {each.get("identifier"): each for each in manifest.find("resources", IMS)}
    launched = [resources[item.get("identifierref")] for item in manifest.findall(".//item", IMS)]
    assert manifest.findtext("metadata/schemaversion", None, IMS) == "1.2"
    assert manifest.findtext(".//organization/title", None, IMS) == "R&D <i>101</i>"
    assert [(each.get("href"), each.get(TYPE)) for each in launched] == [
        ("distance.html", "sco"),
        ("projection.html", "sco"),
    ]
    assert {item.get("isvisible") for item in manifest.findall(".//item", IMS)} == {"true"}
    listed = [file.get("href") for file in manifest.findall(".//file", IMS)]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    # Only the explorer opens Parquet, and its reader weighs megabytes.
    assert [each.file_size < 100 for each in archive.filelist if "/parquet." in each.filename] == [
        True
    ]
    # A link from one lesson to another would put its score on the wrong record.
    assert b'href="projection.html' not in archive.read("distance.html")


def test_a_package_replaces_only_an_untouched_package(tmp_path):
    zipped, path = package(), tmp_path / "new/out.zip"
    scorm.write_package(zipped, path)
    scorm.write_package(zipped, path)
    assert [each.name for each in path.parent.iterdir()] == ["out.zip"]
    (link := tmp_path / "link.zip").symlink_to(path)
    for place in (link, tmp_path):
        with pytest.raises(InputError, match="in the way"):
            scorm.write_package(zipped, place)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("mine.txt", "added by hand")
    edited = path.read_bytes()
    with pytest.raises(InputError, match="in the way"):
        scorm.write_package(zipped, path)
    assert path.read_bytes() == edited


def test_the_command_refuses_before_it_builds(tmp_path, capsys):
    (mine := tmp_path / "mine.zip").write_text("my own")
    assert main(["build", "--scorm", str(mine)]) == 1
    assert main(["build", "--scorm", str(tmp_path / "out.zip"), "--lessons", "distance,far"]) == 1
    in_the_way, unknown = capsys.readouterr().err.splitlines()
    assert "mine.zip is in the way" in in_the_way and mine.read_text() == "my own"
    assert "--lessons has no lesson “far”" in unknown


def test_a_write_that_fails_leaves_the_earlier_package_and_no_obstacle(tmp_path, monkeypatch):
    zipped, path = package(), tmp_path / "out.zip"
    scorm.write_package(zipped, path)
    write_bytes = Path.write_bytes

    def disk_full(place, content):
        write_bytes(place, content[:100])
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", disk_full)
        patch.setattr(Path, "unlink", lambda *_, **__: None)  # as if it were killed too
        scorm.write_package(zipped, path)
    assert path.read_bytes() == zipped
    scorm.write_package(zipped, path)
    assert list(tmp_path.iterdir()) == [path]


def questions_in(path):
    return re.findall(r'call question\(\s*"(\w+)"', path.read_text("utf-8"))


def test_no_two_lessons_name_a_question_alike():
    """Records of 0.1.0 go by the name alone, and in Open edX every lesson reads the same one."""
    names = [name for path in (LESSONS / "questions").iterdir() for name in questions_in(path)]
    assert len(names) == len(set(names)) >= 16


def test_every_lesson_and_exercise_fits_in_one_record():
    """As Open edX keeps them, beside a record of 0.1.0. The form is that of scorm/progress.js."""
    result = {"score": 100, "finished": False}
    items = {
        path.stem: result | {"answers": {f"{name}_12345678": 0 for name in questions_in(path)}}
        for path in (LESSONS / "questions").iterdir()
    }
    efforts = {each.name: [1, 999, 3] for lesson in BY_LESSON.values() for each in lesson}
    items["homework"] = result | {"answers": efforts | {"finished": 1}}
    earlier = {"format": 1, "answers": FIRST_ANSWERS}
    record = {"format": 3, "items": items, "completed": False, "earlier": earlier}
    assert len(efforts) >= 36 and len(json.dumps(record, separators=(",", ":"))) < 4096
