"""The game of Chahar Barg: its rules, bots, words and table."""
