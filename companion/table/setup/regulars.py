"""What earlier evenings say about those who are sitting down."""

from companion.dialogue.dialogue import Dialogue
from companion.games import GAMES
from companion.saving.family import MEMORY_GAME
from companion.saving.setup import Setup
from companion.table.commands.family import known_family
from companion.wording import Wording


def favourite_game(setup: Setup, wording: Wording) -> str:
    family = known_family()
    favourite = family.favourite_of(setup.names or family.usual_table()) if family else ""
    return favourite if favourite in GAMES.playable(wording) else ""


def tell_record(dialogue: Dialogue, setup: Setup) -> None:
    """Whose it is, among those who are about to play."""
    family = known_family() if setup.game == MEMORY_GAME and setup.referee == "ask" else None
    profiles = [family.profile(name) for name in setup.names if family and family.knows(name)]
    if best := max((one.longest_story for one in profiles), default=0):
        holders = [one.name for one in profiles if one.longest_story == best]
        dialogue.say("family.record_to_beat", names=holders, count=best)
