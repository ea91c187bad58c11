"""The one exception of this package."""


class ModelError(Exception):
    """A model cannot be had. `reason` is a key that the caller words in the user's language."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details
