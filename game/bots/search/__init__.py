"""The expert's search: many positions at once in NumPy, valued by fitted networks."""
