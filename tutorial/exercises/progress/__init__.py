"""A learner's attempts, the mastery that they add up to, and what to ask next."""
