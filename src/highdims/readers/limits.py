"""How much the readers take. A browser's Python has 32-bit addresses, so it takes less."""

import sys

IN_BROWSER = sys.platform == "emscripten"

ROWS = 3_000_000 if IN_BROWSER else 50_000_000
COLUMNS = 2_000_000
ARRAY_BYTES = 1_000_000_000 if IN_BROWSER else 16_000_000_000
FILE_BYTES = 3_000_000_000 if IN_BROWSER else 64_000_000_000

# These are held whole while they are parsed.
DOCUMENT_BYTES = 250_000_000 if IN_BROWSER else 2_000_000_000
LINE_CHARACTERS = 64_000_000
HEADER_BYTES = 16_000_000

EMPTY_LINES = 200_000
ARCHIVE_FILES = 1_000
ARCHIVE_DEPTH = 2

# A zip of images is only indexed, so it may hold far more.
ARCHIVE_ENTRIES = 200_000
IMAGE_BYTES = 20_000_000
SPRITE_SIDE = 8192
SPRITE_BYTES = 200_000_000
