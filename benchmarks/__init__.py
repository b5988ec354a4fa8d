"""Measurements, run from the top of the checkout with `python -m`."""
