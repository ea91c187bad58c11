"""From words to meaning: set phrases, intents and slots. It knows no game and no clock."""
