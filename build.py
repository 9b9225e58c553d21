#!/usr/bin/env python3
"""Sets up what is missing, then builds, serves, tests or benchmarks highdims.

    python3 build.py            build dist/
    python3 build.py serve      build dist/ and serve it on this machine
    python3 build.py test       lint, types, unit tests and browser tests
    python3 build.py flows      try the main flows in Firefox and WebKit
    python3 build.py bench      measure speed beside the peers
    python3 build.py bundle     only make the browser's files, as a wheel needs

Further arguments go to the command that does the work, as in `python3 build.py --out site`.
"""

# An old Python 3 must be able to parse this file, to be told that it is too old.

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SITE, CACHE, VENV = ROOT / "site", ROOT / ".cache", ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NATIVE = ("publish", "notebook")  # the packages that no browser gets
BROWSER_WHEELS = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def run(*command, cwd=ROOT):
    program = shutil.which(command[0]) or command[0]
    code = subprocess.run([program, *map(str, command[1:])], cwd=cwd).returncode
    if code:
        print(f"Failed: {' '.join(map(str, command))}", file=sys.stderr)
        sys.exit(code)


def step(title, stamp, inputs, action):
    """Do `action` unless it was last done with the same `inputs`. The stamp lies in its result."""
    files = sorted(f for path in inputs for f in [path, *path.rglob("*")] if f.is_file())
    digest = hashlib.sha256()
    for file in files:
        if "__pycache__" not in file.parts:
            digest.update(str(file).encode() + file.read_bytes())
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        print(f"== {title}", flush=True)
        action()
        stamp.write_text(digest.hexdigest())


def require_node():
    node = shutil.which("node")
    version = node and subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    if not version or int(re.findall(r"\d+", version)[0]) < 20:
        sys.exit(f"Node.js 20 or newer is needed; found {(version or 'none').strip()}.")
    if not shutil.which("npm"):
        sys.exit("npm is needed, and was not found.")


def make_venv():
    if not (VENV / "pyvenv.cfg").exists() or not list(PYTHON.parent.glob("pip*")):
        print("== Making .venv", flush=True)
        if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
            sys.exit("Python's venv module is needed (on Debian and Ubuntu: python3-venv).")


def install_python_packages(extra):
    def install():
        if not extra:
            return run(PYTHON, "-m", "pip", "install", "--no-compile", "--editable", ".")
        # The tests need some 150 packages, which would take pip a minute.
        run(PYTHON, "-m", "pip", "install", "--quiet", "uv")
        return run(PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "-e", f".[{extra}]")

    stamp = VENV / f"installed-{extra or 'core'}"
    step("Installing Python packages", stamp, [ROOT / "pyproject.toml"], install)


def bundle(python):
    """Make site/built/ from the pinned npm packages and wheels, and from the source."""
    wheels, lock, pins = CACHE / "wheels", SITE / "package-lock.json", SITE / "wheels.txt"

    def download_wheels():
        shutil.rmtree(wheels, ignore_errors=True)
        options = ["--no-deps", "--only-binary=:all:", "--require-hashes", *BROWSER_WHEELS]
        run(python, "-m", "pip", "download", *options, "--dest", wheels, "--requirement", pins)

    step(
        "Installing npm packages",
        SITE / "node_modules/.stamp",
        [lock],
        lambda: run("npm", "ci", "--ignore-scripts", "--include=dev", cwd=SITE),
    )
    step("Downloading the browser's Python packages", wheels / ".stamp", [pins], download_wheels)
    sources = [SITE / name for name in ("js", "styles", "tools", "licences")]
    sources += [path for path in (ROOT / "src/highdims").iterdir() if path.name not in NATIVE]
    step(
        "Bundling the scripts and the browser's Python",
        SITE / "built/.stamp",
        [lock, pins, *sources],
        lambda: run("node", "tools/bundle.js", cwd=SITE),
    )


def fetch_model():
    """Fill data/encoder/model/ from the model's hub. That takes packages, but not this one."""

    def fetch():
        import tomllib

        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        extra = project["optional-dependencies"]["text"]
        needed = [each for each in extra if re.match(r"(huggingface_hub|onnx)\b", each)]
        make_venv()
        run(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", *needed)
        run(PYTHON, "-m", "highdims.text.files", cwd=ROOT / "src")

    text = ROOT / "src/highdims/text"
    inputs = [ROOT / "data/encoder/model.json", text / "files.py", text / "steady.py"]
    step("Downloading the sentence model", ROOT / "data/encoder/model/.stamp", inputs, fetch)


def check_python():
    print("== Lint and types", flush=True)
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(PYTHON, "-m", "mypy")


def check_scripts():
    print("== The scripts' lint, types and tests", flush=True)
    run("npm", "run", "--silent", "check", cwd=SITE)
    run("npm", "test", "--silent", cwd=SITE)


def main(command="build", *arguments):
    if command.startswith("--") and command != "--help":
        return main("build", command, *arguments)
    if command not in ("build", "serve", "test", "flows", "bench", "bundle"):
        print(__doc__)
        sys.exit(0 if command in ("-h", "--help") else 2)
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python is there)
        sys.exit(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")
    require_node()
    if command == "bundle":
        fetch_model()
        return bundle(sys.executable)
    make_venv()
    site_command = "serve" if command == "serve" else "build"
    passed_on = arguments if command == site_command else ()
    # Each of these keeps only one core busy.
    with ThreadPoolExecutor() as pool:
        bundling = pool.submit(bundle, PYTHON)
        install_python_packages(command if command in ("test", "flows", "bench") else "")
        checks = [pool.submit(check_python)] if command == "test" else []
        fetch_model()
        bundling.result()
        checks += [pool.submit(check_scripts)] if command == "test" else []
        # Paths among the arguments start from the caller's folder, and a later --out wins.
        run(PYTHON, "-m", "highdims", site_command, "--out", ROOT / "dist", *passed_on, cwd=None)
        for check in checks:
            check.result()
    if command in ("test", "bench"):
        run(PYTHON, "tests/support/chromium.py")
    if command == "test":
        run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments)
    if command == "flows":
        # WebKit has no headless mode.
        screen = [] if os.environ.get("DISPLAY") else ["xvfb-run", "--auto-servernum"]
        run(*screen, PYTHON, "-m", "pytest", "tests/flows/other_browsers.py", *arguments)
    if command == "bench":
        run(PYTHON, "-m", "bench", *arguments, cwd=ROOT / "tests")
    return None


if __name__ == "__main__":
    # Leaving by an exception makes subprocess.run end its child, which may be a server.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
