"""Some tests take a sample of the lessons or embeds, to fit in ten minutes. THOROUGH=1 takes all."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))


def some(every, usual):
    assert set(usual) <= set(every)
    return list(every if THOROUGH else usual)
