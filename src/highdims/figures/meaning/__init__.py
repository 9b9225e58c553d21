"""The lesson on meaning: directions and angles."""
