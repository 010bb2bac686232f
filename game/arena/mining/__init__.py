"""Finding puzzles in played rounds, checking them and rating them. See docs/practice.md."""
