"""Imports point one way."""

import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest

from support.hosts import PROJECT

PACKAGE = PROJECT / "src/highdims"

RUNS_A_MODEL = {"onnx", "onnxruntime", "tokenizers", "huggingface_hub"}
# What each part may import, besides itself and the standard library.
ALLOWED = {
    "base": {"numpy", "highdims_site"},
    "numerics": {"numpy", "base", "highdims_site"},
    "maths": {"numpy", "base", "numerics"},
    "text": {"numpy", "base", "highdims_site", *RUNS_A_MODEL},
    "readers": {"numpy", "chardet", "arro3", "base", "text"},
    "figures": {"numpy", "plotly", "base", "text", "numerics", "maths", "readers"},
    "explorer": {"numpy", "base", "text", "numerics", "maths", "readers", "figures"},
    "teaching": {"numpy", "base", "text", "numerics", "maths", "readers", "figures"},
    "registry.py": {"readers", "figures", "teaching", "explorer"},
    "paired.py": {"numpy", "base", "numerics", "maths", "readers"},
    "homework": {"numpy", "base", "numerics", "maths", "readers", "figures", "registry"},
    "host.py": {"base", "readers", "figures"},
    "worker.py": {"pyodide", "base", "figures", "homework", "host", "registry"},
    "notebook": {"numpy", "anywidget", "traitlets", "base", "numerics", "readers", "figures"}
    | {"explorer", "host", "publish"},
}
# These import a module whose name they are given. Anywhere else, that could hide a dependency.
IMPORT_BY_NAME = {"__init__.py", "registry.py", "publish/cli.py", "publish/lessons.py"}
IMPORT_BY_NAME |= {"publish/source.py"}


def imports(path):
    """What the file imports, by a statement or by a string that names a module of the package."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and re.fullmatch(r"highdims\.[\w.]+", str(node.value)):
            yield node.value


def parts_imported_by(part):
    paths = [PACKAGE / part] if part.endswith(".py") else (PACKAGE / part).rglob("*.py")
    names = {name.removeprefix("highdims.") for path in paths for name in imports(path)}
    return {name.partition(".")[0] for name in names} - set(sys.stdlib_module_names) - {part}


@pytest.mark.parametrize("part", ALLOWED)
def test_each_part_imports_only_what_lies_below_it(part):
    assert parts_imported_by(part) <= ALLOWED[part]


def test_publishing_knows_nothing_of_the_worker():
    assert not parts_imported_by("publish") & {"worker", "pyodide"}


def test_an_import_by_string_is_seen(tmp_path):
    (tmp_path / "sly.py").write_text('def plot():\n    load("highdims.figures.kit.results")')
    assert list(imports(tmp_path / "sly.py")) == ["highdims.figures.kit.results"]


def test_only_the_known_lists_of_modules_import_by_name():
    sources = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    by_name = re.compile(r"import_module|resolve_name|__import__|sys\.modules")
    found = {name for name, path in sources.items() if by_name.search(path.read_text("utf-8"))}
    assert found <= IMPORT_BY_NAME


def test_no_modules_import_each_other_in_a_circle():
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)}
        for module, path in paths.items()
    }
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("highdims.base.result") < order.index("highdims.figures.kit.results")


def test_the_kit_knows_no_figure_and_no_lesson_knows_another():
    for folder in (PACKAGE / "figures").glob("[a-z]*/"):
        names = {name for path in folder.glob("*.py") for name in imports(path)}
        used = {name.split(".")[2] for name in names if name.startswith("highdims.figures.")}
        assert used <= {"kit", folder.name}
