"""The README and docs/ say what the product does: their examples run, and their links lead on."""

import inspect
import re
import shlex
import sys
import threading
import tomllib
import webbrowser
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

import highdims as hd
from highdims.figures.kit.sketch import Sketch
from highdims.publish import server
from highdims.publish.cli import main
from highdims.publish.course import read_course
from highdims.publish.site import build_site
from highdims.readers.words import SHIPPED
from support.courses import write_glove
from support.hosts import PROJECT

PAGES = {
    path.relative_to(PROJECT).as_posix(): path.read_text("utf-8")
    for path in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def fenced(language, page):
    return [code for kind, code in FENCED.findall(PAGES[page]) if kind == language]


def each(find):
    found = [(page, *item) for page in PAGES for item in enumerate(find(page), 1)]
    return [pytest.param(code, id=f"{page}-{number}") for page, number, code in found]


def commands(page):
    indented = re.findall(r"^    (.+)", FENCED.sub("", PAGES[page]), re.MULTILINE)
    lines = [*indented, *"".join(fenced("sh", page)).splitlines()]
    return [line for line in lines if line.startswith("highdims ")]


[COURSE] = fenced("toml", "docs/courses.md")
FIGURE, SKETCH = fenced("python", "docs/adding-a-figure.md")


def test_the_sketch_in_the_guide_draws_its_words():
    names = {"Sketch": Sketch, "points": [[0.2, 0.3], [0.9, 0.5]], "words": ["cat", "dog"]}
    exec(SKETCH, names)
    assert names["panel"].svg.count("<circle") == 2


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """The working folder holds the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    grouped = [word for group in tomllib.loads(COURSE)["groups"].values() for word in group]
    words = [*grouped, *(f"word{number}" for number in range(30))]
    vectors = write_glove(tmp_path / "glove.6B.100d.txt", words, 6)
    write_glove(tmp_path / "vectors.txt", words, 6)
    np.save("vectors.npy", vectors)
    np.savetxt("vectors.tsv", vectors, delimiter="\t")
    np.savetxt("umap.csv", vectors[:, :2], delimiter=",")
    Path("metadata.tsv").write_text("\n".join(words))
    Path("counts.csv").write_text(",a,b,c\nx,1,5,2\ny,4,2,2\nz,3,3,9\n")
    Path("course.toml").write_text(COURSE)
    return tmp_path


@pytest.fixture
def served(monkeypatch, capsys):
    """The page at the address that a server prints. It takes any free port, and then stops."""
    pages = []

    class OneVisit(ThreadingHTTPServer):
        def __init__(self, address, handler):
            super().__init__((address[0], 0), handler)

        def serve_forever(self):
            [address] = re.findall(r"http://\S+", capsys.readouterr().out)
            threading.Thread(target=self.handle_request, daemon=True).start()
            with urlopen(address) as page:
                pages.append(page.read().decode())

    monkeypatch.setattr(server, "ThreadingHTTPServer", OneVisit)
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    return pages


@pytest.mark.parametrize(
    "example",
    each(lambda page: [code for code in fenced("python", page) if code not in (FIGURE, SKETCH)]),
)
def test_each_python_example_runs_alone_and_shows_something(example, samples, capsys):
    before = set(samples.iterdir())
    exec(example, {})
    assert capsys.readouterr().out or set(samples.iterdir()) > before


@pytest.mark.parametrize("line", each(commands))
def test_each_command_does_its_work(line, samples, served, capsys):
    _, command, *options = shlex.split(line, comments=True)
    before = set(samples.iterdir())
    assert main([command, *options]) == 0
    if command in ("serve", "view"):
        assert "<h1" in served[0]
    elif command == "build":
        [made] = set(samples.iterdir()) - before
        assert made.suffix == ".zip" or "Words as vectors" in (made / "index.html").read_text()
    else:
        assert "trustworthiness" in capsys.readouterr().out.lower()


@pytest.mark.parametrize("text", each(lambda page: fenced("toml", page)))
def test_each_course_file_is_understood(text, samples):
    (samples / "course.toml").write_text(text)
    assert read_course(samples / "course.toml").title == tomllib.loads(text)["title"]


def test_one_module_is_a_figure_with_controls_and_an_entry_for_teachers(tmp_path, monkeypatch):
    (tmp_path / "hubs.py").write_text(FIGURE, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    # Alone in the registry, so that the other figures are not drawn.
    for module in ("registry", "publish.facts.teach"):
        monkeypatch.setattr(f"highdims.{module}.HOMES", {"hubs": "hubs"})
    monkeypatch.setattr("highdims.publish.site.page_names", lambda: ["teach"])
    try:
        site = build_site()
    finally:
        sys.modules.pop("hubs", None)
    embed, teach = site["embed/hubs.html"].decode(), site["teach.html"].decode()
    assert re.search(r'<input[^>]* name="neighbors"', embed)
    words = SHIPPED.shown(SHIPPED.opening_groups)
    lists = NearestNeighbors(n_neighbors=3, metric="cosine").fit(words.vectors).kneighbors()[1]
    hub = words.labels[np.bincount(lists.ravel()).argmax()]
    assert re.search(rf'<output[^>]* name="hub"[^>]*>{hub}<', embed)
    assert 'href="embed/hubs.html">Hubs<' in teach


@pytest.mark.parametrize("page", PAGES)
def test_each_relative_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCED.sub("", PAGES[page]))
    for name, anchor in links:
        target = (PROJECT / page).parent / name if name else PROJECT / page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", [name for name in hd.__all__ if name.islower()])
def test_each_function_is_given_with_its_true_signature(name):
    signature = inspect.signature(getattr(hd, name))
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    written = str(inspect.Signature(bare)).replace("'", '"')
    assert f"`{name}{written}`" in " ".join(PAGES["docs/python.md"].split())
