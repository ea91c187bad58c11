"""Asking and listening: the runner of hosts, and the floor."""
