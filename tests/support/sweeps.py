"""To fit in ten minutes, some tests sample the lessons or embeds. THOROUGH=1 takes all."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))


def some(every, usual):
    assert set(usual) <= set(every)
    return list(every if THOROUGH else usual)
