"""Cantastorie decks: the two that come with the program, and the ones that people make."""
