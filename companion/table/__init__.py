"""A sitting at the table: getting ready, the loop that runs any game, and the questions that any game answers."""
