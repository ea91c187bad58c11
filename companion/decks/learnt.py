"""The table's own deck, learnt card by card as it is played, and kept as a deck file like any other."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from companion.decks.deck import Deck, Picture
from companion.decks.reading import LONGEST_NAME, VERSION, read_deck
from companion.files import data_folder, write_whole
from companion.wording import Wording
from rules.cards import Card


def learnt_deck_file(code: str) -> Path:
    return data_folder() / "decks" / f"our-deck-{code}.csv"


def learnt_deck(code: str) -> Deck:
    return read_deck(learnt_deck_file(code)) if learnt_deck_file(code).exists() else Deck()


def pictures_of(cards: Iterable[Card], wording: Wording) -> list[Picture]:
    """One for each name, of the cards whose colour is known. A name may have been said with its article."""
    pictures = {}
    for card in cards:
        words = wording.language.words(card.name)
        has_article = len(words) > 1 and words[0].plain in wording.section("words")["articles"]
        if words and card.colour:
            start = words[1 if has_article else 0].start
            name = card.name[start : words[-1].end][:LONGEST_NAME]
            article = card.name[words[0].start : start].strip()
            pictures[wording.language.plain_words(name)] = Picture(name, card.colour, article)
    return list(pictures.values())


def keep_deck(pictures: Iterable[Picture], wording: Wording) -> Path:
    """New rows go at the end, so that whatever the table has added to the file by hand stays."""
    path, columns, colours = learnt_deck_file(wording.code), wording.section("deck_columns"), wording.section("colours")
    known = learnt_deck(wording.code).pictures
    names = {wording.language.plain_words(picture.name) for picture in known}
    new = [picture for picture in pictures if wording.language.plain_words(picture.name) not in names]
    rows = csv.writer(text := io.StringIO())
    rows.writerows([[f"cantastorie deck {VERSION}"], [titles[0] for titles in columns.values()]])
    for picture in (*known, *new):
        cells = vars(picture) | {"colour": colours[picture.colour][0], "other_names": "/".join(picture.other_names)}
        rows.writerow([cells[column] for column in columns])
    write_whole(path, text.getvalue().encode("utf-8-sig"))
    return path
