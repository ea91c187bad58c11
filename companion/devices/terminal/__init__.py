"""The screen, the keyboard and standard input."""
