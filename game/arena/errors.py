"""What can stop a contest."""


class ArenaError(Exception):
    """Bad input or a side that misbehaves. The message is one line, for whoever ran the arena."""
