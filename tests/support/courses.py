"""Course files, vectors and packages to test with."""

import json
from functools import cache

import numpy as np

from highdims.base.work import finish
from highdims.publish.course import Course
from highdims.publish.scorm import building_package

LESSONS = ("distance", "projection")  # those of `package`
ODD_WORDS = ["<b>bold</b>", "New York", "Köln", "東京", "{{ 7 * 7 }}", "*star*", "$x$", 'a"&b']


def write_course(folder, text, groups=None):
    lines = [f"{json.dumps(name)} = {json.dumps(words)}" for name, words in (groups or {}).items()]
    path = folder / "course.toml"
    path.write_bytes("\n".join([text, *["[groups]"] * bool(groups), *lines]).encode())
    return path


def write_glove(path, words, dimensions, seed=0):
    """Random vectors of unequal lengths, which are returned too."""
    vectors = np.random.default_rng(seed).normal(1, 3, (len(words), dimensions)).astype(np.float32)
    rows = [" ".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True)]
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(rows), "utf-8")
    return vectors


def odd_course(folder, dimensions=5, lessons=("projection",)):
    """One group of awkward words, under an awkward title."""
    write_glove(folder / "own.txt", ["plain", *ODD_WORDS, "spare"], dimensions)
    text = f'title = "R&D <i>101</i>"\nvectors = "own.txt"\nlessons = {json.dumps(lessons)}'
    return write_course(folder, text, {"<u>odd</u> & Co": ODD_WORDS})


@cache
def package():
    return finish(building_package(Course(lessons=LESSONS)))


FOREIGN = {"动物": ("猫", "狗", "老虎", "狮子"), "طعام": ("خبز", "أرز", "جبنة بيضاء")}
FOREIGN_TYPED = "动物：猫、狗，老虎、狮子。\n\u200fطعام: خبز، أرز، جبنة بيضاء\n"


def write_foreign(folder):
    """A file with the words of FOREIGN and one more, and the vectors of the former."""
    words = [*FOREIGN["动物"], *FOREIGN["طعام"], "secret"]
    vectors = np.random.default_rng(0).normal(size=(len(words), 30)).round(4)
    rows = ("\t".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True))
    (folder / "词.tsv").write_text("\n".join(rows), "utf-8")
    return folder / "词.tsv", vectors[:-1]
