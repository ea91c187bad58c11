"""The questions that are put before a game. Their order is the interview's."""

from dataclasses import replace

from companion.decks.learnt import learnt_deck
from companion.dialogue.dialogue import Dialogue
from companion.games import GAMES
from companion.prompts import Answer, Button, Choose
from companion.prompts.intents import Intent
from companion.prompts.keywords import Keyword
from companion.saving.setup import UNCOUNTED, Setup
from companion.table.choice_of_game import game_answers
from companion.table.commands.family import known_family
from companion.table.commands.join_leave import ask_names
from companion.table.seating import with_more_bots
from companion.table.setup.regulars import favourite_game
from companion.wording import Wording

MOST_OWN_GAMES_NAMED = 3


async def which_game(dialogue: Dialogue, setup: Setup) -> str:
    wording, games = dialogue.wording, GAMES.playable(dialogue.wording)
    own = [game.title(wording) for game in games.values() if game.is_own][:MOST_OWN_GAMES_NAMED]
    yours = wording.line("inventing.yours", titles=own) if own else ""
    question = wording.line(
        "interview.which_game", games=[game.names(wording)[0] for game in GAMES.values()], yours=yours
    )
    if favourite := favourite_game(setup, wording):
        question = wording.line("family.which_game", title=games[favourite].names(wording)[0])
    return await dialogue.choose(Choose(question=question, answers=game_answers(wording)))


async def who_plays(dialogue: Dialogue) -> list[str]:
    usual = family.usual_table() if (family := known_family()) else []
    question = dialogue.wording.line("family.who_plays" if usual else "interview.who_plays", names=usual)
    return await ask_names(dialogue, question)


async def are_these_the_players(dialogue: Dialogue, setup: Setup) -> str:
    """A yes, a no or a wish. The number is said too, so that two names taken for one are noticed."""
    wording = dialogue.wording
    answers: list[Answer[str]] = [*dialogue.answers(Keyword.YES, Keyword.NO)]
    answers += [Answer(one, one, wording.ways(one), Button(wording.ways(one)[0])) for one in wishes(setup, wording)]
    names = [wording.line("interview.bot", name=one.name) if one.bot else one.name for one in setup.players]
    question = wording.line("interview.these_players", names=names, count=len(names))
    read_as: dict[Intent, str] = {Intent.ACCEPT: Keyword.YES, Intent.RESUME: Keyword.YES, Intent.CORRECT: Keyword.NO}
    return await dialogue.choose(Choose(question=question, answers=answers, read_as=read_as))


def wishes(setup: Setup, wording: Wording) -> dict[str, Setup]:
    """What may still be asked for, with the setup that each gives."""
    game, open_wishes = GAMES.of(setup), {}
    if not setup.real and len(setup.players) < game.seats[-1]:
        open_wishes["add_bot"] = with_more_bots(setup, 1, wording)
    if not setup.real and not any(player.bot for player in setup.players):
        open_wishes["real_cards"] = replace(setup, cards="real")
    for option in game.options:
        if option.wish and not option.of(setup) and option.applies(setup):
            open_wishes[option.wish] = option.set_in(setup, True)
    return open_wishes


async def with_cardboard_known(dialogue: Dialogue, setup: Setup) -> Setup:
    """A deck that the program has never seen is learnt as it is played."""
    if not setup.real or setup.referee == "auto" or GAMES.of(setup).has_own_deck:
        return setup
    is_known = not setup.unknown_deck_size and (
        not setup.counts_cardboard or await dialogue.confirm("interview.our_deck", count=len(setup.deck.cards))
    )
    setup = replace(setup, counts_cardboard=False)
    if is_known or setup.unknown_deck_size not in (0, UNCOUNTED):
        return setup
    deck = learnt_deck(setup.lang)
    dialogue.say("interview.deck_so_far" if deck.pictures else "interview.new_deck", count=len(deck.pictures))
    return replace(setup, deck=deck, unknown_deck_size=UNCOUNTED)
