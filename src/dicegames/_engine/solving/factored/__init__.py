"""Best play in a variant of duel or crawl at its real size, with the table factored out.

Few rules look at the cards or coins that are left. So a state is split in two:

- the *pile* is what is left on the table,
- the *situation* is everything else.

The referee is asked once for each situation and each piece that can be taken in it. After that,
only arithmetic over the piles remains. A rule that does look at the table is noticed when it looks,
and the game then goes to the plain walk.
"""
