"""This machine as sources of inputs and sinks of effects: ear, voice, keyboard, screen and scripts."""
