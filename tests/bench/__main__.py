import argparse
import re
import tempfile
from pathlib import Path

from bench import (
    command_line,
    encoder,
    explorer,
    findings,
    homework,
    lessons,
    links,
    maps,
    native,
    notebook,
    one_file,
    phone,
    search,
    workbench,
)
from bench.rows import HEADER
from support.hosts import PROJECT

GROUPS = {
    "lessons": ("Lessons in the page", lessons.start_and_controls),
    "controls": ("The slowest control of each figure", lessons.every_control),
    "wide": ("Wide tables in the page", lessons.wide_tables),
    "phone": ("A phone's conditions", phone.visits),
    "explorer": ("The explorer", explorer.all_rows),
    "workbench": ("Handling 100,000 points", workbench.all_rows),
    "notebook": ("Notebooks and workspaces", notebook.all_rows),
    "one-file": ("A figure as one file", one_file.all_rows),
    "encoder": ("The sentence model", encoder.all_rows),
    "links": ("Words in a link", links.all_rows),
    "findings": ("Audit and findings", findings.all_rows),
    "homework": ("Homework", homework.all_rows),
    "page-maps": ("Maps in the page", maps.in_the_page),
    "large-page-maps": ("Large maps in the page", maps.in_the_page_large),
    "maps": ("Maps in Python", maps.native),
    "large-maps": ("A large map in Python", maps.native_large),
    "pca": ("PCA in Python", native.pca),
    "scores": ("Neighbors and scores in Python", native.scores),
    "search": ("Search", search.all_rows),
    "correspondence": ("Correspondence analysis in Python", native.correspondence),
    "reading": ("Reading files in Python", native.reading),
    "commands": ("The command line", command_line.all_rows),
}

parser = argparse.ArgumentParser(prog="python3 build.py bench")
parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; default: all")
parser.add_argument("--write", action="store_true", help="put the rows in docs/performance.md")
options = parser.parse_args()
if unknown := set(options.groups) - set(GROUPS):
    parser.error(f"no such group: {', '.join(unknown)}")

for name in options.groups or GROUPS:
    title, measure = GROUPS[name]
    print(f"\n### {title}\n\n{HEADER}", flush=True)
    lines = [HEADER]
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(Path(scratch)):
            print(row, flush=True)
            lines.append(str(row))
    if options.write:
        page = PROJECT / "docs/performance.md"
        table = "\n".join(lines) + "\n\n"
        before, after = re.split(rf"(?<=### {title}\n\n)(?:\|.*\n)*\n?", page.read_text("utf-8"))
        page.write_text(before + table + after, "utf-8")
