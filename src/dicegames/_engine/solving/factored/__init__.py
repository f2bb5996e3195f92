"""The factored solver, which finds best play in a variant of duel or crawl at its default size.

Few rules look at the cards or coins that are left. So a state is split in two:

- the *pile* is what is left on the table,
- the *situation* is everything else.

The referee runs once for each situation and each piece that can be taken in it. After that, only
arithmetic over the piles remains. A rule that does look at the table is noticed when it looks. The
game is then solved by ``walk.py``, which lists every state.

The modules, each of which builds on those before it:

- ``probe`` runs a guarded referee on one situation. The game's `Table` splits its states.
- ``situations`` links the results into a graph.
- ``piles``, ``cycles`` and ``nodes`` turn the graph into formulas over piles.
- ``model`` evaluates the formulas, and ``flow`` adds up a measure.
- ``solver`` keeps the limits and the cache.
"""
