"""The hosts of ANNAOTTO: `dealt.py` plays the whole game, `boxed.py` listens beside one played with cardboard."""
