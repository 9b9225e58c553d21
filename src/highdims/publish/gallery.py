"""The teaching page's picture of each figure. They outweigh the page, so they follow it."""

import json
from collections.abc import Iterable

from highdims.publish.figure_block import FigureBlock


def gallery_script(blocks: Iterable[FigureBlock]) -> bytes:
    """A script, not JSON, because a page opened from file:// can load nothing else."""
    pictures = {block.name: block.thumbnail for block in blocks}
    return f"window.gallery = {json.dumps(pictures)};".encode()
