"""Random tables, piles and last deals, from which the kinds make their positions."""
