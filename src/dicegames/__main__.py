"""Run the command as ``python -m dicegames``."""

from dicegames._cli import run

if __name__ == "__main__":
    run()
