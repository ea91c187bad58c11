"""What the program knows about a language: its words, how they sound and what they mean."""
