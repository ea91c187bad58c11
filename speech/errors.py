"""The one exception of this package."""


class SpeechError(Exception):
    """Sound cannot be read, heard or made. `reason` is a key that the caller words in the user's language."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details
