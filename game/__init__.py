"""The game of Chahar Barg: its rules, bots, words and table."""

__all__: list[str] = []
