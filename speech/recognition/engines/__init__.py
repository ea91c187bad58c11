"""One adapter for each recogniser."""
