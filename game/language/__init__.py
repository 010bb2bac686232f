"""Cards, numbers and reasons in the reader's words, and reading what people type."""
