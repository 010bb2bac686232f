"""How each of the expert's networks learns from self-play."""
