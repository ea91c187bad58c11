"""The catalogue of speech models, and their download, conversion and lookup. Knows no audio and no game."""
