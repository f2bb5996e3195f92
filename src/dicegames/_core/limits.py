"""The limits on sizes. The limits on a solver's work are in that solver's own module."""

MAX_CELLS = 10_000
MAX_CARDS = 100
MAX_COINS = 1_000
MAX_LEVELS = 100
MAX_LIFE = 100
MAX_BYTES = 16 * 2**20
MAX_DEPTH = 32
MAX_PLIES = 100_000
MAX_SEATS = 8
