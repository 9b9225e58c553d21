"""What a column's name suggests. A name alone settles nothing: the values must fit it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

# In order of preference.
_LABELS = ["word", "token", "term", "name", "title", "text", "sentence", "document", "label"]
_LABELS += ["content", "input"]

_MEANINGS = {
    "index": r"index|unnamed \d+|index level \d+|level \d+|row ?names?|row( (number|num|no))?",
    "id": r"(.* )?(id|uid|uuid|idx|index|key|no|nr|code|node|pk)s?|word|token|name",
    "class": r"(.* )?(label|class|target|cluster|group|category|topic|species|split|fold|type"
    r"|year|date|timestamp)(e?s)?|dim(ension)?|col(umn)?",
    "no class": r"(.* )?(split|fold|year|date|timestamp)s?",
    "measure": r".* (score|count|time|rating|mm|cm|km|g|kg)|[xyz]|(.* )?(age|height|weight|length"
    r"|width|depth|mass|size|speed|price|income)( .*)?",
    "total": r"((grand|row|column|col) ?)?(total(s|e|es)?|sums?|totaal|(ins)?gesamt\w*|summe"
    r"|somme|suma|итого?|всего|合[计計]|σ)( général| general)?",
    "perhaps total": r"|all|overall|margin|column \d+|(.* |sub)?(totals?|sum)( .*)?",
    "outcome": r"target|label|class|score|similarity|distance|probability|confidence",
    "vector": r"(.* )?(embed(ding)?|emb|vec(tor)?|values|b64 json)s?( float)?",
    "axis": r"|[defvx]|(.* )?(dim(ension)?|emb(ed(ding)?)?|vec(tor)?|feat(ure)?|comp(onent)?|pca?"
    r"|umap|t ?sne|mds|axis|latent|coord|factor)s?",
}


def _words(name: str) -> str:
    """`userId` and `user_id` as `user id`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).lower().strip()


def suggests(name: str, *meanings: str) -> bool:
    return any(re.fullmatch(_MEANINGS[meaning], _words(name)) for meaning in meanings)


def _label_rank(name: str) -> int:
    word = _words(name).removesuffix("s").rpartition(" ")[2]
    return _LABELS.index(word) if word in _LABELS else len(_LABELS)


def is_heading(cell: str) -> bool:
    """Whether the cell is a usual name for a column of labels."""
    return _label_rank(cell) < len(_LABELS) or suggests(cell, "index", "id")


def best_label(kinds: Mapping[str, str]) -> str:
    texts = [name for name, kind in kinds.items() if kind == "text"]
    named = [name for name in kinds if is_heading(name) and not suggests(name, "index")]
    return min(texts or named, key=_label_rank, default="")


def families(names: Iterable[str]) -> dict[str, list[str]]:
    """Names such as dim_0, dim_1, … under their stem, the largest family first."""
    found = defaultdict(list)
    for name in names:
        bare = name.rstrip("])")
        if (stem := bare.rstrip("0123456789")) != bare:
            found[stem.lower()].append(name)
    stems = sorted(found, key=lambda stem: -len(found[stem]))
    return {stem: found[stem] for stem in stems if len(found[stem]) > 1}


def unique(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A name for every column, and no name twice."""
    seen = set(taken)
    result = []
    for place, name in enumerate(names, 1):
        name = name or f"column {place}"
        while name in seen:
            name = f"{name} ({place})"
        seen.add(name)
        result.append(name)
    return result
