"""Values into sentences, in the reader's language. `reading` is the way back."""
