"""Print how much a picture of a file's vectors keeps, and what may be wrong with them."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace

from highdims.publish.arguments import (
    add_second_file,
    add_vector_files,
    asking_with_flags,
    choices_in,
    second_choices_in,
)


def add_arguments(parser: ArgumentParser) -> None:
    add_vector_files(parser)
    add = parser.add_argument
    add("--metric", choices=["euclidean", "cosine"], default="euclidean", help="default: euclidean")
    add("--neighbors", type=int, metavar="K", help="how many to judge each point by; default: 10")
    add("--normalize", action="store_true", help="scale each vector to length 1 first")
    add("--json", action="store_true", help="print JSON, with shares as fractions")
    add(
        "--findings",
        action=BooleanOptionalAction,
        help="the audit, regions and sizes; default: up to 20,000 rows",
    )
    add("--classes", metavar="NAME", help="the column of classes; '' for none; default: guessed")
    add_second_file(parser)
    parser.epilog = "Example: highdims report vectors.npy --layout umap.csv --json"


def run(options: Namespace) -> None:
    from highdims.explorer.names import Names
    from highdims.publish.audit_report import Asked
    from highdims.publish.findings import as_text, findings
    from highdims.publish.terminal import with_progress
    from highdims.readers.choices import check_names
    from highdims.readers.layout import open_layout, place
    from highdims.readers.pairing import pair
    from highdims.readers.vectors import open_beside

    choices, of_layout = choices_in(options)
    with asking_with_flags():
        # First, since a fault in it should not wait for the vectors to be read.
        layout = options.layout and with_progress(open_layout(options.layout, of_layout))
        opened = with_progress(open_beside(options.file, options.labels, choices))
        space = opened.space
        if layout:
            layout, how = place(layout, opened, of_layout.match)
            space = replace(space, notes=(*space.notes, how))
    names, second = Names(opened), None
    column = names.natural_color if options.classes is None else options.classes
    if column:
        check_names("--classes", [column], names.columns)
        space = replace(space, notes=(*space.notes, f"Classes: “{column}”."))
    if path := options.compare:
        with asking_with_flags("compare_"):
            reading = open_beside(path, options.compare_labels, second_choices_in(options))
            second = pair(opened, with_progress(reading), path.name, options.pair_by)
    classes, labels = (
        names.columns[name] if name else None for name in (column, names.label_column)
    )
    asked = Asked(options.findings, classes, second, labels)
    found = with_progress(
        findings(
            space,
            layout,
            options.metric,
            options.neighbors,
            options.normalize,
            options.method,
            asked,
        )
    )
    print(
        json.dumps(found, indent=2, allow_nan=False)
        if options.json
        else as_text(found, space.labels)
    )
