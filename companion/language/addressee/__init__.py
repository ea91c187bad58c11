"""Whom some words are for. It is decided before any intent is read, and letting go is the default."""
