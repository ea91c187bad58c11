"""What can be asked for at any moment of any game."""
