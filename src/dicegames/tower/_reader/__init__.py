"""The reader of board files, behind ``parse_board``."""
