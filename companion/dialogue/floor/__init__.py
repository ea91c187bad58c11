"""Who may speak, which timers run and when a turn ends, as a pure state machine. It knows no device or game."""
