"""Getting a game ready: by voice, by the page's form, and with the players' phones."""
