"""Warns about a deck that can be read but would be hard to play by voice."""

import numpy as np

from companion.decks.deck import Deck
from companion.wording import Wording

TOO_ALIKE = 0.76  # one easily confused sound in four, or one other sound in five
THE_SAME = 0.99  # a card's other names are seldom called, so they clash with a command only if they are one


def warnings_for(deck: Deck, wording: Wording) -> list[str]:
    language = wording.language
    names = [(name, picture) for picture in deck.pictures for name in picture.names]
    sounds = [language.sound_of(name) for name, _ in names]
    commands = [phrase for phrases in wording.section("phrases").values() for phrase in phrases]
    commands = list(dict.fromkeys(commands + [forms[0] for forms in wording.section("colours").values()]))
    limits = np.array([[TOO_ALIKE if name == picture.name else THE_SAME] for name, picture in names])
    alike = np.argwhere(np.triu(language.likeness(sounds, sounds), 1) >= TOO_ALIKE)
    like_commands = np.argwhere(language.likeness(sounds, [language.sound_of(text) for text in commands]) >= limits)
    return [
        wording.line("decks.alike", name=names[one][0], other=names[other][0])
        for one, other in alike
        if names[one][1] != names[other][1]
    ] + [
        wording.line("decks.like_command", name=names[one][0], command=commands[other]) for one, other in like_commands
    ]
