"""Playing one game: records, actions as text, and how bots are asked."""
