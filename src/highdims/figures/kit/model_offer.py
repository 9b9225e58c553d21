"""The offer to download the sentence model. features/model-offer.js brings it to life."""

import json

from highdims.figures.kit.tags import Html, tag
from highdims.figures.kit.view import ModelOffer


def offer_markup(figure: str, offer: ModelOffer) -> Html:
    """Only the page knows how much of the model the device has already, so it labels the button."""
    said = f"{offer.purpose}, this page needs its language model. Your text stays on your device."
    then = json.dumps(dict(offer.then))
    doing = [
        tag("button", type="button", hidden=True),
        tag("progress", hidden=True, aria_label="The model’s download"),
        tag("span", class_="count"),
        tag("span", class_="why", role="alert"),
    ]
    return tag(
        "div",
        tag("p", said, role="status"),
        tag("p", doing, id=f"{figure}-model-download", data_keep=True),
        tag("span", hidden=True, data_set=then) if offer.then else None,
        class_="model-offer",
        id=f"{figure}-model-offer",
    )
