"""The code that works with any game: records, analysis, simulation, saves and variants."""
