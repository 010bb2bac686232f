"""A tournament among the people in a room: its draws, its tables and its standings."""
