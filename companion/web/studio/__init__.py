"""The therapist's page. It has a server and a key of its own, on loopback, so no game's seat can reach it."""
