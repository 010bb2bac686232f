"""What every Django app of the site shares: the request, whole or partial pages, errors."""
