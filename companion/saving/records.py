"""The table's record in cooperative Ricorda, read from the saved games."""

from pathlib import Path

from companion.saving.setup import Setup
from companion.saving.shelf import saved_games


def cooperative_record(setup: Setup, but: Path) -> int:
    """The longest story that these same players, in any order, have finished together."""
    names = {player.name for player in setup.players}
    return max(
        (
            len(result.story)
            for saved in saved_games([])
            if saved.path != but and saved.history.setup.game == setup.game and saved.history.setup.cooperative
            if {player.name for player in saved.history.setup.players} == names
            for result in saved.history.results()
        ),
        default=0,
    )
