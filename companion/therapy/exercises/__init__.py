"""The exercises themselves. They listen and judge with the code that the games use."""
