"""The one exception of this package."""


class SpeechError(Exception):
    """Sound cannot be read, heard or made. `reason` is a key that the caller words in the user's language."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details


def explained(error: Exception, reason: str) -> SpeechError:
    """For a thread that must report whatever goes wrong, since the game would otherwise wait for it for ever."""
    if isinstance(error, SpeechError):
        return error
    wrapped = SpeechError(reason, cause=error)
    wrapped.__cause__ = error
    return wrapped
