import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from companion.cli.page_offer import PageWord
from companion.games import GAMES
from companion.games.annaotto.move_phrases import CALLS
from companion.games.annaotto.umpire import AnnaottoWord
from companion.games.due_mazzi.host import Side
from companion.games.kit.host import HelpWord
from companion.games.kit.retelling.recitation import Hitch, RetellingWord
from companion.games.kit.running_out import StockWord
from companion.games.kit.storytelling import StoryCommand
from companion.games.pizza.shouts import PizzaWord
from companion.language.cards import CardWord
from companion.prompts.facts import Dispute, Fact
from companion.prompts.keywords import Command, Keyword
from companion.prompts.walking import Walk
from companion.table.commands.bedtime import BedtimeWord
from companion.table.commands.family import FamilyWord
from companion.table.commands.house_rules import HouseRule
from companion.table.commands.join_leave import SeatCommand
from companion.table.commands.menu import MenuWord
from companion.table.commands.read_aloud import ShelfWord
from companion.table.commands.status import StatusCommand
from companion.table.commands.talk_levels import TalkWord
from companion.table.commands.teaching import DeckWord, LessonWord
from companion.table.commands.telling import TellingWord
from companion.table.commands.undo import UndoCommand
from companion.table.setup.interview import SetUpWord
from companion.table.setup.inventing import InventingWord
from companion.table.setup.own_games import OwnGameWord
from companion.table.setup.phone_lobby import LobbyWord
from companion.table.setup.private_hands import PrivacyWord
from companion.table.setup.seat_changes import BotWord
from companion.table.table import TableWord
from companion.therapy import attempt
from companion.therapy.exercises.sitting import ExerciseWord
from companion.web.table.connections import PageCommand
from companion.web.table.shelf_api import ShelfCommand
from companion.web.upkeep.troubles import SYSTEMS, Topic
from companion.wording import LANGUAGES, Wording, catalogue
from companion.wording.cues import CueKind
from companion.wording.talk import TALKS
from rules.annaotto.faces import SPECIALS
from rules.annaotto.moves import Cause
from rules.recipe import PARTS, Challenge, every_recipe
from speech import judge
from speech.voice.tones import Tone

ROOT = Path(__file__).parents[2]
LISTS_OF_WORDS = {"words", "grammar", "annaotto_words", "braille"}
# Read whole, as data.
TABLES = {
    "grammar",
    "colours",
    "deck_columns",
    "designs",
    "specials",
    "key_names",
    "keys",
    "console",
    "studio_answers",
    "picture_kinds",
    "frequencies",
    "patients_answers",
    "patients_phrases",
    "goal_exercises",
    "meant_for",
    "recipe_examples",
    "sound_words",
}
ON_PAGE, TERSE, ADULT, CHILD = "_on_page", "_terse", "_adult", "_child"
MEANINGS = [Keyword, Command, StatusCommand, TableWord, PageCommand, StoryCommand, CardWord, ExerciseWord]
MEANINGS += [
    RetellingWord,
    PizzaWord,
    AnnaottoWord,
    Side,
    HelpWord,
    LobbyWord,
    StockWord,
    ShelfWord,
    FamilyWord,
    SeatCommand,
    HouseRule,
    MenuWord,
    UndoCommand,
    SetUpWord,
    ShelfCommand,
    PageWord,
    TellingWord,
    BedtimeWord,
    InventingWord,
    OwnGameWord,
    Fact,
    Dispute,
    Walk,
    TalkWord,
    PrivacyWord,
    DeckWord,
    LessonWord,
    BotWord,
]
WISHES = {"add_bot", "real_cards"} | {option.wish for game in GAMES.values() for option in game.options if option.wish}
CHOICES = {f"{part}_{getattr(recipe, part)}" for recipe in every_recipe() for part in PARTS}

# Every section whose keys the code computes, with all that it can compute.
COMPUTED = {
    "phrases": {meaning for kind in MEANINGS for meaning in kind} | WISHES,
    "wishes": WISHES,
    "option_names": {option.name for game in GAMES.values() for option in game.options},
    "recital": set(Hitch),
    "talk_levels": set(TALKS),
    "legend": set(get_args(Tone)),
    "hand_news": {"whole", "now", "new", "gone", "swapped"},
    **dict.fromkeys(("recipe_rules", "recipe_choices", "recipe_keywords"), CHOICES),
    **dict.fromkeys(("recipe_questions", "recipe_parts"), PARTS),
    "recipe_marks": {choice for choice in CHOICES if not choice.startswith(("deal", "end"))},
    "recipe_reminders": set(get_args(Challenge)),
    "faults": set(get_args(judge.Status)) - {"verbatim", "reworded"},
    "statuses": set(get_args(judge.Status)),
    "responses": set(get_args(attempt.Response)),
    "levels": set(get_args(judge.Level)),
    "verdicts": set(get_args(judge.Verdict)),
    "called": set(CALLS),
    "drew": set(get_args(Cause)) - {"deal"},
    "special_effects": set(SPECIALS),
    "marks": set(get_args(attempt.Mark)),
    "helps": set(get_args(attempt.Help)),
    "elements": set(get_args(attempt.Element)),
    "ages": set(get_args(attempt.Age)) - {""},
    "cue_kinds": set(get_args(CueKind)),
    "cues": set(get_args(CueKind)),
    "exercises": set(get_args(attempt.Exercise)),
    "phases": set(get_args(attempt.Phase)) - {""},
    "advice": {f"{topic}_{system}" for topic in get_args(Topic) for system in ("linux", *SYSTEMS.values())},
}
# These are computed from names that the code spells out elsewhere: reasons, column names and speakers.
NAMED_ELSEWHERE = {"errors", "refusals", "columns", "review"}
SOURCES = {
    path: path.read_text(encoding="utf-8")
    for package in ("companion", "speech", "models", "rules")
    for path in (ROOT / package).rglob("*.*")
    if path.suffix in (".py", ".html", ".js")
}
WHOLE_SOURCE = "\n".join(SOURCES.values())


def fields(entry):
    forms = entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else [entry]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def test_the_catalogues_have_the_same_lines_with_the_same_fields():
    italian, english = (
        {
            (section, key): section in LISTS_OF_WORDS or fields(entry)
            for section, lines in catalogue(code).items()
            for key, entry in lines.items()
            if not section.endswith((ADULT, CHILD))
        }
        for code in LANGUAGES
    )
    assert italian == english


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_line_for_a_patient_stands_for_a_usual_one(code):
    lines = catalogue(code)
    for section in (section for section in lines if section.endswith((ADULT, CHILD))):
        usual = lines[section.rpartition("_")[0]]
        assert {key: fields(entry) for key, entry in lines[section].items()} == {
            key: fields(usual[key]) for key in lines[section]
        }


@cache
def calls_in(path):
    return [(ast.unparse(node.func), node) for node in ast.walk(ast.parse(SOURCES[path])) if isinstance(node, ast.Call)]


def texts_given(path, is_wanted, place=0):
    """The texts that a file passes at this place to the functions wanted, on either side of any `if`."""
    for function, call in calls_in(path):
        if is_wanted(function) and len(call.args) > place:
            argument = call.args[place]
            sides = [argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else [argument]
            yield from (side.value for side in sides if isinstance(side, ast.Constant))


def keys_asked_for():
    sections = "|".join(catalogue("it"))
    for section, key in re.findall(rf"""["']({sections})\.(\w+)["']""", WHOLE_SOURCE):
        if key not in ("html", "css", "json", "csv"):
            yield section, key
    yield from ((section, str(key)) for section, keys in COMPUTED.items() for key in keys)
    yield from ((game.section, key) for game in GAMES.values() for key in ("names", "title", "rules", "how", "about"))
    yield "ricorda", "retell"  # the kit says it
    yield from (
        ("page", key)
        for key in re.findall(
            r"\bwords\.(?!json|statuses|verdicts|key_names|colours|levels|games\b)(\w+)", code_of("table")
        )
    )
    yield from (("upkeep", key) for key in re.findall(r"\bwords\.(\w+)", code_of("upkeep")))
    yield from (("upkeep", key) for key in re.findall(r"\bupkeep\.(?!js)(\w+)", code_of("table") + code_of("studio")))
    for path in (path for path in SOURCES if path.suffix == ".py"):
        yield from (("errors", key) for key in texts_given(path, {"Problem", "SpeechError", "ModelError"}.__contains__))
        yield from (("errors", key) for key in texts_given(path, "explained".__eq__, place=1))
        yield from (("refusals", key) for key in texts_given(path, "Illegal".__eq__))
        yield from (("refusals", key) for key in texts_given(path, "require".__eq__, place=1))
        if path.parent.parent.name == "games" and path.parent.name != "kit":
            own = texts_given(path, re.compile(r"(.*stage\.(line|say)|line)$").fullmatch)
            yield from ((path.parent.name, key) for key in own if "." not in key)


def code_of(site):
    return "\n".join(text for path, text in SOURCES.items() if path.suffix == ".js" and site in path.parts[-3:])


def test_no_key_is_missing():
    wanted, lines = set(keys_asked_for()), catalogue("it")
    assert len(wanted) > 450
    assert {(section, key) for section, key in wanted if key not in lines[section]} == set()


def test_every_computed_key_is_known_to_these_tests():
    computed = re.findall(r"""f"(\w+)\.\{|"(\w+)\." ~""", WHOLE_SOURCE)
    assert {"".join(found) for found in computed} & set(catalogue("it")) <= set(COMPUTED) | NAMED_ELSEWHERE


def test_no_key_is_unused():
    wanted = set(keys_asked_for())

    def is_named(section, key):
        """By itself, as in a variable or a table's lookup: in its game's own folder, or anywhere for the rest."""
        own = [text for path, text in SOURCES.items() if path.parent.name == section and "games" in path.parts]
        is_field = section == "columns" and re.search(rf"^    {key}: ", WHOLE_SOURCE, re.MULTILINE)
        return is_field or re.search(rf"""["']{key}["']""", "\n".join(own) or WHOLE_SOURCE)

    unused = [
        (section, key)
        for section, lines in catalogue("it").items()
        for key in lines
        if (section.removesuffix(ON_PAGE).removesuffix(ADULT).removesuffix(CHILD), key) not in wanted
        and section not in TABLES
        and not is_named(section, key)
        if not section.endswith(TERSE)
    ]
    assert unused == []
    assert set(catalogue("it")["keys"]) <= COMPUTED["phrases"] | set(CALLS)
    assert set(catalogue("it")["phrases"]) == COMPUTED["phrases"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_commands_share_a_key_or_a_phrase(code):
    always = "repeat help pause quit faster slower hush finished undo codes hint changes"
    always += " next_player direction played last_move card_before card_after row_above row_below sort_cards play_this"
    always += " whose_turn scores top_card counts describe history hand playable rules"
    wording = Wording(code)
    for own in ("read_story read_back correct overrule", "challenge explain chain my_sides"):
        commands = f"{always} {own}".split()
        sounds = [wording.language.sound_of(phrase) for command in commands for phrase in wording.ways(command)]
        assert len({wording.section("keys")[command] for command in commands}) == len(commands)
        assert len(set(sounds)) == len(sounds)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_page_is_never_told_to_type_a_command(code):
    """Those left are the answers to a command or an option, which only a terminal can give."""
    only_in_a_terminal = {
        "delay_set",
        "none",
        "no_pictures",
        "no_shipped_stories",
        "not_deleted",
        "not_agreed",
        "leftovers",
        "story_needs_splitting",
        "remembered",
        "echo_left",
        "meaning_lacking",
        "no_model",
        "has_own_deck",
        "no_points",
        "no_such_player",
        "no_such_saved_game",
        "no_words",
        "port_unavailable",
        "text_or_audio",
        "see_help",
        "no_way",
    }
    lines = catalogue(code)
    as_on_a_page = {
        (section, key): lines.get(section + ON_PAGE, {}).get(key, entry)
        for section in lines
        for key, entry in lines[section].items()
    }
    commands = {key for (_, key), entry in as_on_a_page.items() if re.search(r"cantastorie [a-z]|--[a-z]", str(entry))}
    assert commands - only_in_a_terminal == set()
    for section in (section for section in lines if section.endswith(ON_PAGE)):
        usual = lines[section.removesuffix(ON_PAGE)]
        assert [key for key, entry in lines[section].items() if not fields(entry) <= fields(usual[key])] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_terse_line_stands_for_a_usual_one_and_its_sound_has_a_word(code):
    lines = catalogue(code)
    for section in (section for section in lines if section.endswith(TERSE)):
        usual = lines[section.removesuffix(TERSE)]
        assert [
            key for key, entry in lines[section].items() if not fields(entry) <= {*fields(usual[key]), "count"}
        ] == []
        assert set(re.findall(r"♪(\w+)", str(lines[section]))) <= lines["sound_words"].keys() <= set(get_args(Tone))


def test_italian_grammar():
    wording = Wording("it")
    assert [wording.line("table.turn", name=name) for name in ("Anna", "Elena")] == ["Tocca ad Anna.", "Tocca a Elena."]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_page_can_fill_in_its_own_lines(code):
    """Its script knows no grammar."""
    lines = [Wording(code).section(section) for section in ("page", "upkeep", "verdicts")]
    assert re.findall(r"\{\w+:\w+\}", str(lines)) == []
