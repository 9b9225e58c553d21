"""Runs inside Pyodide under Node: compiles the browser's Python and sorts it into layers.

"core" is what the opening figures import, and "more" what the rest of the package imports.
"encodings" serves text that is not ASCII, "parquet" that format, and "rest" holds everything
else. The worker fetches all but the first only when an import needs them.
"""

import _imp
import importlib
import json
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path

UNUSED = {"tests", "testing", "f2py", "_pyinstaller", "pydoc_data", "_pyrepl", "publish"}
UNUSED |= {"notebook"}
# Imported by the interpreter or by NumPy's C code, only once some input calls for them.
LATE = ["numpy.ma", "difflib", "encodings.cp437", "encodings.latin_1", "encodings.ascii"]
LATE += ["encodings.utf_8_sig", "encodings.utf_32_le", "encodings.utf_32_be"]
LATE += ["gzip", "zipfile", "csv", "numpy.char", "numpy.strings", "numpy.rec"]
# Imported by PyScript. Without these, opening a code cell would fetch all the rest.
LATE += ["base64"]
PARQUET = "highdims.readers.formats.parquet"
# Each of these layers holds what its program imports, and the rest of its packages.
APART = {
    "encodings": ("import chardet; chardet.detect(b'caf\\xe9 \\xe0')", {"chardet", "encodings"}),
    "parquet": (f"import {PARQUET}", {"arro3"}),
}


def compiled(name, source):
    """The file as it ships: bytecode without docstrings, which starts several times sooner."""
    if not name.endswith(".py"):
        return name, source
    code = compile(source, name, "exec", optimize=2, dont_inherit=True)
    return name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def wanted(name):
    is_model = name.startswith("chardet/") and name.endswith(".bin")
    return (is_model or name.endswith((".py", ".so"))) and not UNUSED.intersection(name.split("/"))


def compile_libraries(sources):
    """`sources` are the names and bytes of archives and of single modules."""
    files = []
    for source, content in sources:
        if source.endswith(".py"):
            files.append(compiled(source, bytes(content)))
            continue
        with zipfile.ZipFile(BytesIO(content)) as archive:
            files += [compiled(n, archive.read(n)) for n in filter(wanted, archive.namelist())]
    return files


def module_of(name):
    return name.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def imported():
    """The modules that were read from files: not built in, nor put off."""
    origins = {n: getattr(m, "__file__", None) for n, m in sys.modules.items()}
    return {n for n, origin in origins.items() if origin and not _imp.is_frozen(n)}


def make_layers(library, source, opening):
    """`opening` names the modules that the opening figures imported."""
    core = imported().intersection(opening)
    own = {f"highdims/{name}": code for name, code in files_in(f"{source}/highdims").items()}
    own = dict(compiled(name, code) for name, code in own.items() if wanted(name))
    for module in [*map(module_of, own), *LATE]:
        if module != PARQUET:
            importlib.import_module(module)
    homes = dict.fromkeys(imported(), "more") | dict.fromkeys(core, "core")
    files = dict(sorted((files_in(library) | own).items()))
    for layer, (program, packages) in APART.items():
        exec(program, {})
        inside = [module_of(name) for name in files if name.partition("/")[0] in packages]
        homes = dict.fromkeys([*imported(), *inside, *packages], layer) | homes

    layers = {layer: [] for layer in ("core", "more", *APART, "rest")}
    for name, content in files.items():
        layers[homes.get(module_of(name), "rest")].append((name, content))
    index = {layer: [module_of(name) for name, _ in layers[layer]] for layer in [*layers][1:]}
    # It has no file of its own.
    index["parquet"].append("arro3")
    layers["core"].append(("highdims/layers.json", json.dumps(index).encode()))
    return layers


def licences(archives):
    texts = []
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            names = [n for n in archive.namelist() if ".dist-info/licenses/" in n and n[-1] != "/"]
            texts += [f"== {name} ==\n\n{archive.read(name).decode()}" for name in names]
            lists = [n for n in archive.namelist() if n.endswith(".cyclonedx.json")]
            texts += [f"== {name} ==\n\n{crates(json.loads(archive.read(name)))}" for name in lists]
    return "\n\n".join(texts)


def crates(bill):
    """What a wheel's bill of materials says of the Rust code built into it."""
    lines = []
    for crate in bill["components"]:
        terms = ", ".join(each.get("expression", "") for each in crate.get("licenses", []))
        lines.append(f"{crate['name']} {crate['version']} ({terms}) {crate.get('author', '')}")
    return "\n".join(lines)
