"""The table in a browser: one page for the room, and a private one for each seat."""
