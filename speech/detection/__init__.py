"""Voice activity, phrases, room noise, background talk and interruptions."""
