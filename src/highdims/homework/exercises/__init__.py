"""A module for each lesson, whose `EXERCISES` are in the order of its text."""
