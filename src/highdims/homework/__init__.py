"""Exercises that are solved in a figure or with a number, with other numbers for each student."""
