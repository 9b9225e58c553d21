"""The encoder of this Python, and the model of its words: the package's own, or a site's."""

from highdims.base import shipped
from highdims.text.encoder import Encoder
from highdims.text.in_page import InPage
from highdims.text.model import STANDARD, model_from_json
from highdims.text.native import Native

# A site has each of these only where it is not the standard one.
OTHER_MODEL, OTHER_WORDS = "encoder/other.json", "words/model.txt"


def _standard_files() -> tuple[bytes, bytes]:
    from highdims.text.files import standard_files

    return standard_files().network, standard_files().tokenizer


def _of_site() -> tuple[Encoder | None, str]:
    import highdims_site  # type: ignore[import-not-found]  # engine/runtime.js

    # A code cell's Python has no line to the page.
    if (line := getattr(highdims_site, "encoder", None)) is None:
        return None, ""
    words = shipped.read(OTHER_WORDS).decode() if line.has(OTHER_WORDS) else STANDARD.id
    # A saved file has only what the model said of its own texts.
    if not line.has("encoder/network") and not line.has("encoder/transcript"):
        return None, words
    other = line.has(OTHER_MODEL)
    model = model_from_json(shipped.read(OTHER_MODEL).decode()) if other else STANDARD
    return Encoder(model, InPage(line)), words


ENCODER, WORDS_MODEL = (
    (Encoder(STANDARD, Native(_standard_files)), STANDARD.id)
    if shipped.DATA.is_dir()
    else _of_site()
)
