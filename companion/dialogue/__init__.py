"""Asking and listening: typed prompts, replies and events, what an utterance means, and who has the floor."""
