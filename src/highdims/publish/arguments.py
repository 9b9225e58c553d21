"""The files that `view` and `report` take, and the flags that say how to read them."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from highdims.base.errors import InputError
from highdims.readers.choices import Choices, Question

_YES_OR_NO = {"yes": True, "no": False}


def _names(text: str) -> list[str]:
    import csv

    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True), [])]


def _yes_or_no(text: str) -> bool:
    if text.lower() not in _YES_OR_NO:
        raise ArgumentTypeError(f"give yes or no, not {text!r}")
    return _YES_OR_NO[text.lower()]


# Each is a field of Choices. A layout has the first group too, as --layout-NAME.
_OF_NUMBERS: dict[str, dict[str, Any]] = {
    "dimensions": {"type": _names, "metavar": "A,B,C", "help": "the columns that are dimensions"},
    "header": {"type": _yes_or_no, "metavar": "yes|no", "help": "whether row 1 names the columns"},
    "array": {"metavar": "NAME", "help": "which of several arrays to read"},
    "decimal": {"choices": [".", ","], "metavar": "MARK", "help": "the decimal mark: . or ,"},
    "encoding": {"metavar": "NAME", "help": "the text's encoding, such as cp1252"},
    "orient": {"choices": ["columns", "index"], "help": "what a JSON object's keys name"},
    "match": {"metavar": "NAME", "help": "the second file's key column; '' to match by order"},
}
_OF_LABELS: dict[str, dict[str, Any]] = {
    "label_column": {"metavar": "NAME", "help": "the column of labels; '' for row numbers"},
    "metadata": {"type": _names, "metavar": "A,B,C", "help": "the other columns to keep"},
    "labels_header": _OF_NUMBERS["header"] | {"help": "as --header, for the file of labels"},
}


def add_vector_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="vectors: CSV, TSV, JSON, .npy, .npz, safetensors, Parquet, GloVe, word2vec or a "
        "Projector config, plain, gzipped or zipped",
    )
    add = parser.add_argument
    add(
        "--labels", type=Path, metavar="FILE", help="a label, or a row of metadata, for each vector"
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--layout", type=Path, metavar="FILE", help="2D or 3D coordinates, in place of PCA's")
    add("--method", choices=["tsne", "umap"], help="make a 2D map, in place of PCA's picture")
    group = parser.add_argument_group("how to read the files, where they leave it open")
    for option, how in (_OF_NUMBERS | _OF_LABELS).items():
        group.add_argument(_flag(option), **how)
    for option, how in _OF_NUMBERS.items():
        how = {**how, "help": f"as {_flag(option)}, for the layout"}
        group.add_argument(_flag(f"layout_{option}"), **how)


def add_second_file(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a second embedding of the same items")
    add = group.add_argument
    add("--compare", type=Path, metavar="FILE", help="count the neighbors that the two share")
    add("--compare-labels", type=Path, metavar="FILE", help="as --labels, for the second")
    add("--pair-by", metavar="NAME", help="the second's key column; '' to match by order")
    for option, how in (_OF_NUMBERS | _OF_LABELS).items():
        add(_flag(f"compare_{option}"), **{**how, "help": f"as {_flag(option)}, for the second"})


def second_choices_in(options: Namespace) -> Choices:
    return Choices(
        **{name: getattr(options, f"compare_{name}") for name in _OF_NUMBERS | _OF_LABELS}
    )


def choices_in(options: Namespace) -> tuple[Choices, Choices]:
    """For the vectors with their labels, and for the layout."""
    own = {option: getattr(options, option) for option in _OF_NUMBERS | _OF_LABELS}
    of_layout = {option: getattr(options, f"layout_{option}") for option in _OF_NUMBERS}
    return Choices(**own), Choices(**of_layout)


@contextmanager
def asking_with_flags(prefix: str = "") -> Iterator[None]:
    """A reader's question names the flags that answer it, ready to be pasted."""
    try:
        yield
    except Question as question:
        prefix += "layout_" * (question.about == "layout")
        flags = {"match": "pair_by"} if question.about == "second" else {}
        message = question.worded(
            lambda name, value: _spelled(flags.get(name, prefix + name), value)
        )
        raise InputError(message) from None


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _spelled(option: str, value: Any) -> str:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif not isinstance(value, str):
        value = ",".join('"{}"'.format(n.replace('"', '""')) if "," in n else n for n in value)
    return _flag(option) + ("=" if value.startswith("-") else " ") + shlex.quote(value)
