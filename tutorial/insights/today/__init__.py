"""Five minutes of whatever helps most: the plan, the way through it, and what came of it."""
