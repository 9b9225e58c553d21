"""The lesson's cloud, grown to hold the reader's own vectors.

    controls -> requests -> actions -> workspace -> session -> shown -> panels

The workspace is all the state there is. The session reads its files and keeps what is worked out
from them: names, subsets, pictures and scores.
"""

from highdims.explorer import examples
from highdims.explorer.page import draw
from highdims.explorer.session import Session
from highdims.explorer.settings import Settings
from highdims.figures.kit.figure import WORDS, Figure

FIGURE = Figure(
    title="Your own vectors",
    caption=(
        "Orange lines lead to a point’s true neighbors and dashed rings mark its neighbors on "
        "screen: where they differ, the picture misleads."
    ),
    settings=Settings,
    draw=draw,
    # The readers are in this layer of the runtime. No example is fetched until it is chosen.
    needs=["runtime/more"],
    may_need=[WORDS, *examples.FILES],
    state=Session,
    embeds_text=True,
)
