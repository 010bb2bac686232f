"""Circles: private lists of people who play each other, with their table and standings."""
