"""The maths, readers and figures inside the Python that browsers get: 32 bits, no BLAS, trimmed.

A test is skipped there if it needs a native package: runtime/absent.py has the rule. In its place,
the seeded cases of runtime/cases.py must give the same results as they do natively.
"""

import gzip
import io
import json
import zipfile
from importlib.util import find_spec
from pathlib import Path

from numpy.testing import assert_allclose
from runtime import cases

from highdims.publish.assets import BUILT
from highdims.registry import figure_names
from support import hosts
from support.sweeps import some

TESTS = hosts.PROJECT / "tests"
DATA = hosts.PROJECT / "data"
# Each figure's opening view is compared in any case.
FOLDERS = some(["maths", "readers", "figures"], ["maths", "readers"])
PYTEST = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py")

# The cells' interpreter is `startPython` behind a function that a bare worker can call.
WORKER = """
onmessage = async ({ data: { interpreter, archive, call } }) => {
  try {
    const python = await (await import(interpreter)).loadPyodide();
    python.unpackArchive(await (await fetch(archive)).arrayBuffer(), "zip", { extractDir: "/t" });
    python.runPython("import sys; sys.path += ['/t/tests', '/t/libraries']");
    postMessage(python.pyimport("runtime.inside").main(call));
  } catch (error) {
    postMessage(JSON.stringify({ crash: error.stack }));
  }
};"""
RUN = """([source, python, files, call]) => new Promise((resolve, reject) => {
  const script = new Blob([source], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script), { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = reject;
  setTimeout(() => reject(new Error("The worker never answered.")), 600_000);
  const interpreter = `${python}#${encodeURIComponent(JSON.stringify(files))}`;
  worker.postMessage({ interpreter, archive: `${location.origin}/tests.zip`, call });
})"""


def archive():
    """The tests, and what they need that the site does not ship."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as out:
        out.write(hosts.PROJECT / "pyproject.toml", "pyproject.toml")
        for path in TESTS.rglob("*.py"):
            out.write(path, path.relative_to(hosts.PROJECT))
        for origin in (Path(find_spec(name).origin) for name in PYTEST):
            package = origin.name == "__init__.py"
            for path in origin.parent.rglob("*.py") if package else [origin]:
                out.write(path, "libraries" / path.relative_to(origin.parents[package]))
        with zipfile.ZipFile(next(hosts.PROJECT.glob(".cache/wheels/numpy-*.whl"))) as wheel:
            for name in wheel.namelist():
                if name.startswith("numpy/testing/") and name.endswith(".py"):
                    out.writestr(f"extras/{name}", wheel.read(name))
    return content.getvalue()


def data_names():
    return [path.relative_to(DATA).as_posix() for path in DATA.glob("*/*") if path.is_file()]


def gzipped(name):
    return gzip.compress((DATA / name).read_bytes(), 1)


def send_data(route):
    route.fulfill(body=gzipped(route.request.url.partition("/data/")[2]))


def run_inside(browser, site):
    call = json.dumps({"folders": FOLDERS, "figures": figure_names()})
    with browser.new_page() as page:
        page.context.route("**/tests.zip", lambda route: route.fulfill(body=archive()))
        page.context.route(
            "**/python.js*", lambda route: route.fulfill(path=BUILT / "cells/python.js")
        )
        page.context.route(f"{site}data/**", send_data)
        page.route("**/page.*.js", lambda route: route.abort())
        page.goto(site)
        listed = json.loads(page.locator("#site").text_content())["files"]
        files = {name: (site + path, size) for name, (path, size) in listed.items()}
        # The site leaves out any data that no figure uses, but tests may read it.
        files = {n: (f"{site}data/{n}", len(gzipped(n))) for n in data_names()} | files
        found = json.loads(page.evaluate(RUN, [WORKER, site + "python.js", files, call]))
    assert "crash" not in found, found["crash"]
    return found


def test_the_portable_tests_pass_in_32_bits_and_all_results_are_the_native_ones(browser, site):
    """One test, so that two processes can never both pay for the run."""
    inside = run_inside(browser, site)
    print(inside["log"])
    assert (inside["bits"], inside["status"]) == (32, 0)
    assert set(inside["passed"]) == set(FOLDERS)

    native = cases.maths()
    assert native.keys() == inside["maths"].keys()
    for name, values in native.items():
        tolerance = 1e-4 if "float32" in name else 1e-8
        assert_allclose(inside["maths"][name], values, tolerance, tolerance / 10, err_msg=name)

    assert not inside["rest"], "A saved file lacks these: add them to LATE in site/tools/layers.py."
    assert inside["figures"] == cases.figures(figure_names())
