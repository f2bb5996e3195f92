"""The two kinds of game: `Refereed` runs a referee, and `Wrapped` calls a user's functions.

A base game hands `Refereed` its `Kit`. House rules are combined into a `Stack`. For each move, a
state is admitted (``admission``), copied into a referee, and frozen again (``freezing``).
"""
