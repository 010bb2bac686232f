"""The same site, run in a phone's service worker, and kept in step with the server."""
