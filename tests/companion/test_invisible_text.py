"""Characters that take no room change nothing, wherever text comes in."""

import json

import pytest

from companion.decks.reading import read_deck
from companion.files import printable
from companion.therapy.story_files import read_story
from speech.language.language import language
from tests.support.program import records
from tests.support.table import Sitting

MARKS = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202e\u2060\u2066\ufeff\ufe0f\u034f\U000e0041"
EMOJI = ["👩🏽‍🚀", "❤️", "🏳️‍🌈", "👨‍👩‍👧", "1️⃣", "🐈‍⬛", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "🇮🇹"]


def littered(text):
    return "".join(letter + MARKS[place % len(MARKS)] for place, letter in enumerate(text))


def test_words_are_the_same_and_keep_their_places():
    text = littered("La nonna è già lì")
    found = [(word.plain, printable(text[word.start : word.end])) for word in language("it").words(text)]
    assert found == [("la", "La"), ("nonna", "nonna"), ("e", "è"), ("gia", "già"), ("li", "lì")]


@pytest.mark.parametrize("emoji", EMOJI)
def test_emoji_stay_whole(tmp_path, emoji):
    (path := tmp_path / "a.csv").write_text(littered("nome;colore;emoji\nfaro;blu;") + f"{emoji}\u200b\n", "utf-8")
    assert [(card.name, card.colour, card.emoji) for card in read_deck(path).pictures] == [("faro", "blue", emoji)]


def test_a_story(tmp_path):
    text, path = "# La gita\nLa nonna prende la corriera\nPorta 12 ombrelli gialli\n", tmp_path / "a.txt"
    stories = []
    for written in (text, littered(text)):
        path.write_text(written, "utf-8")
        stories.append(read_story(path, language("it")))
    assert stories[0] == stories[1]


def test_names_and_typed_lines():
    lines = ["c'era un signore sul divano", "c'era un signore sul divano che parte con l'astronave", "ripeti"]
    clean = Sitting(lines).play("ricorda", "Anna,Luca")
    other = Sitting(list(map(littered, lines))).play("ricorda", f"{littered('Anna')},{littered('Luca')}")
    assert (other.said, other.state) == (clean.said, clean.state)


def test_a_judges_case(tmp_path):
    def case(written):
        story = [{"card": written("gatto"), "text": written("Un gatto compra 12 mele")}]
        said = written("un gatto compra 12 mele e poi vede un drago")
        return json.dumps({"id": 1, "story": story, "new_card": written("drago"), "said": said})

    (path := tmp_path / "cases.jsonl").write_text(f"{case(str)}\n{case(littered)}\n")
    clean, other = records("judge", path)
    assert (other, clean["verdict"]) == (clean, "pass")
