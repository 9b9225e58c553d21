"""Search by meaning: the query is embedded, and the rows nearest to it are found."""

from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.base.work import Work
from highdims.explorer.subset import Portion
from highdims.figures.kit.view import ModelOffer
from highdims.maths.nearest import nearest_in
from highdims.text.encoder import Encoder

MOST_FOUND = 12


class Alike(NamedTuple):
    """The places nearest to a query, best first. With none, there is a reason or an offer."""

    places: Integers = np.empty(0, np.intp)
    cosines: Floats = np.empty(0)
    notes: tuple[str, ...] = ()
    offer: ModelOffer | None = None


def alike(query: str, portion: Portion, encoder: Encoder) -> Work[Alike]:
    """`encoder` must be one that `reaches` these vectors."""
    if not query.strip() or not len(portion):
        return Alike()
    try:
        found = yield from encoder.embed([query], portion.subset.vectors.shape[1])
    except InputError as error:  # A notebook may lack the extra, and all else still works there.
        return Alike(notes=(str(error),))
    if found is None:
        return Alike(offer=ModelOffer("To search by meaning"))
    if found.refusal:
        return Alike(notes=(found.refusal,))

    def search() -> Alike:
        nearest = nearest_in(portion.index("cosine"), found.vectors[0], MOST_FOUND)
        return Alike(nearest.indices, 1 - nearest.distances, tuple(found.warnings))

    result: Alike = portion.searches.get(query, search)
    return result
