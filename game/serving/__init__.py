"""How every app answers a request: pages and fragments, refusals, limits and locks."""
