"""The figures behind the lessons on tactics: `python -m game.arena.tactics --help`."""
