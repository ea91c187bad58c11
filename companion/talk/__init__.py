"""Saying things to the table and hearing its answers, by voice, keys, taps or script. Knows no game."""
