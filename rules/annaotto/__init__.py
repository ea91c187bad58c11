"""ANNAOTTO, A1 to A18: `game.py` with dealt cards, `boxed.py` beside cardboard."""
