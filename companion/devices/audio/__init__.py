"""The ear and the voices, put together from whatever sound a `Transport` gives."""
