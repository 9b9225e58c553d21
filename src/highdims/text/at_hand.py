"""The encoder of this Python: the package's own, or in a browser the site's."""

from functools import partial

from highdims.base import shipped
from highdims.text.encoder import Encoder
from highdims.text.hub import standard_files
from highdims.text.model import STANDARD
from highdims.text.native import Native

ENCODER: Encoder | None = Encoder(
    STANDARD, Native(partial(standard_files, shipped.DATA / "encoder"))
)
WORDS_MODEL = STANDARD.id
