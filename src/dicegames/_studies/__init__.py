"""Studies of a game for its designer: one setting, or a sweep over many."""
