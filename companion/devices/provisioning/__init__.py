"""Choosing, fetching and trying the recognisers and the voices."""
