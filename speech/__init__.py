"""From sound to meaning and back. Knows no game."""
