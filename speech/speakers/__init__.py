"""Who spoke: the voices of an evening, known by their prints."""
