"""Addresses that belong to the whole site: for crawlers, browsers and monitors."""
