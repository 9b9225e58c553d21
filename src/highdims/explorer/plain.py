"""A workspace as JSON data, and back. Its dataclasses' fields are the keys."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from math import isfinite
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from highdims.explorer.rows import Rows
from highdims.explorer.sources import Given


class Mismatch(Exception):
    """Its text is the name of the field whose value is not of that field's type."""


def as_plain(value: Any, name: str = "") -> Any:
    """A file becomes its field's name, under which its contents are to be stored."""
    if isinstance(value, Given):
        return name
    if isinstance(value, Rows):
        return value.numbers.tolist()
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: as_plain(part, field.name) for field, part in pairs}
    if isinstance(value, tuple | frozenset):
        return [as_plain(part, name) for part in value]
    return value.item() if isinstance(value, np.generic) else value


def from_plain(kind: Any, plain: Any, count: int, stored: Callable[[str], Given]) -> Any:
    """The value of type `kind`, for vectors of `count` rows. Missing fields have their defaults."""

    def value(kind: Any, plain: Any, name: str) -> Any:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            for part in parts:
                try:
                    return value(part, plain, name)
                except Mismatch:
                    continue
        elif origin is Literal:
            if plain in parts:
                return plain
        elif origin in (tuple, frozenset) and isinstance(plain, list):
            kinds = parts[:1] * len(plain) if origin is frozenset or parts[-1] is ... else parts
            if len(kinds) == len(plain):
                return origin(value(*pair, name) for pair in zip(kinds, plain, strict=True))
        elif kind is Given:
            if plain == name:
                return stored(name)
        elif kind is Rows:
            if isinstance(plain, list) and all(type(r) is int and 0 <= r < count for r in plain):
                return Rows.of(plain)
        elif isinstance(kind, type) and is_dataclass(kind) and isinstance(plain, dict):
            hints = get_type_hints(kind)
            needed = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}
            for key in (plain.keys() - hints.keys()) | (needed - plain.keys()):
                raise Mismatch(key)
            return kind(**{key: value(hints[key], part, key) for key, part in plain.items()})
        elif kind is float:
            if type(plain) in (int, float) and abs(plain) < 1e300 and isfinite(plain):
                return float(plain)
        elif type(plain) is kind:
            return plain
        raise Mismatch(name)

    return value(kind, plain, "view")
