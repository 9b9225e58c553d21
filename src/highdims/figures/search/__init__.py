"""The figures of the lesson on search."""
