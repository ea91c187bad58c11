"""Saved games. The journal is the game: resume, undo and the storybook all replay it."""
