"""A teacher's own words, from what is typed to a link or a course file."""
