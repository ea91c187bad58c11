"""The product: the table, a host for each game, wording, decks, saved games and the command line."""
