"""Connects a conversation to this machine: recognisers, microphone, voice, keyboard and screen."""
