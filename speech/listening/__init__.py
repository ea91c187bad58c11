"""The listener, its reports, and when a turn has ended."""
