"""Measuring and fitting the bots. Unlike them, this package sees every card."""

# Imported first for its effect: it keeps NumPy's matrix library to one thread.
import game.bots  # noqa: F401
