"""Exact answers for any game, from its four functions."""
