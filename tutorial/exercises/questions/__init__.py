"""What a question is, how it travels in a link, and how it is shown and answered."""
