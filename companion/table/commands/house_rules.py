"""Changes to the rules that the table asks for, during the set-up or in mid-game, and keeping them under a name."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.errors import Problem
from companion.games import GAMES
from companion.games.kit.options import HINTS, OPEN_HANDS, UNTIMED
from companion.games.ricorda.options import COOPERATIVE, LIVES, VISIBLE_ROW
from companion.language.details import as_title, number_in, says, title_in
from companion.language.names import has_a_name, players_in
from companion.prompts import Answer, Button, Choose, Dictate
from companion.prompts.wanted import AnyWords
from companion.saving.household import SavedRules, changing_household, load_household
from companion.saving.setup import Player, Setup
from speech.judge import Level, shared_words
from speech.language.language import plain

LEVELS: tuple[Level, ...] = ("gentle", "normal", "strict")
SHARED_LIVES = 3


class HouseRule(StrEnum):
    EASIER = auto()
    HARDER = auto()
    LIVES = auto()
    NO_ELIMINATION = auto()
    MATCH = auto()
    HINTS_ALLOWED = auto()
    SAVE_RULES = auto()
    USE_RULES = auto()


PERSONAL_RULES = (HouseRule.EASIER, HouseRule.HARDER, HouseRule.LIVES, HouseRule.USE_RULES)
_OPTIONS_NEEDED = {HouseRule.LIVES: LIVES, HouseRule.NO_ELIMINATION: COOPERATIVE, HouseRule.HINTS_ALLOWED: HINTS}


class RuleChanges:
    def __init__(
        self,
        dialogue: Dialogue,
        current: Callable[[], Setup],
        change: Callable[[Setup], After],
        game_number: Callable[[], int] | None = None,
    ) -> None:
        """There is no `game_number` during the set-up. Later, a rule that shapes the deal stays as it is."""
        self._dialogue, self._wording, self._current, self._change = dialogue, dialogue.wording, current, change
        self._is_dealt, self._game_number = game_number is not None, game_number or (lambda: 0)

    def commands(self) -> dict[StrEnum, Handler]:
        return dict.fromkeys(HouseRule, Handler(self._obey, affects_everybody=True))

    async def _obey(self, request: Request) -> After:
        rule, setup, dialogue = HouseRule(request.commanded.command), self._current(), self._dialogue
        game = GAMES.chosen_in(setup)
        if game and rule in _OPTIONS_NEEDED and _OPTIONS_NEEDED[rule] not in game.options:
            dialogue.say("house.by_its_rules" if game.recipe else "house.nobody_goes_out")
            return After.ASK_AGAIN
        if not await dialogue.is_meant(
            request, "house.is_it_meant", wish=request.commanded.text or self._wording.ways(rule)[0]
        ):
            return After.ASK_AGAIN
        try:
            changed = await self._changed(rule, setup, request)
        except Problem as problem:
            dialogue.speak(self._wording.explain(problem))
            return After.ASK_AGAIN
        return After.ASK_AGAIN if changed == setup else self._change(changed)

    async def _changed(self, rule: HouseRule, setup: Setup, request: Request) -> Setup:
        text = request.commanded.text
        match rule:
            case HouseRule.EASIER | HouseRule.HARDER:
                return self._with_level(setup, await self._whose(setup, request), easier=rule is HouseRule.EASIER)
            case HouseRule.LIVES:
                return await self._with_lives(setup, await self._whose(setup, request), text)
            case HouseRule.NO_ELIMINATION:
                lives = max(LIVES.of(setup), SHARED_LIVES)
                self._dialogue.say("house.together", count=lives)
                return COOPERATIVE.set_in(LIVES.set_in(setup, lives), True)
            case HouseRule.MATCH:
                games = number_in(text, self._wording) or await self._ask_number("house.how_many_games", range(1, 10))
                self._dialogue.say("house.match", count=games)
                return replace(setup, games=games, match_from=self._game_number())
            case HouseRule.HINTS_ALLOWED:
                hints = await self._hints_wanted(setup, text)
                key = {0: "house.no_hints", HINTS.values[-1]: "house.any_hints"}.get(hints, "house.hints")
                self._dialogue.say(key, count=hints)
                return HINTS.set_in(setup, hints)
            case HouseRule.SAVE_RULES:
                await self._save(setup, text)
                return setup
            case HouseRule.USE_RULES:
                return await self._with_saved_rules(setup, text)

    async def _whose(self, setup: Setup, request: Request) -> list[int]:
        """The seats that are meant; none for everybody. It asks after a button, or a stranger's name."""
        commanded, wording, game = request.commanded, self._wording, GAMES.chosen_in(setup)
        seats = (commanded.seat, self._dialogue.seat_of(commanded.speaker), request.question.prompt.seat)
        seat = next((seat for seat in seats if seat is not None), None)
        if named := players_in(commanded.text, setup.names, wording):
            return named
        if seat is not None and says(commanded.text, wording, "myself"):
            return [seat]
        is_personal = game is None or (
            game.is_retold and not (commanded.command is HouseRule.LIVES and COOPERATIVE.of(setup))
        )
        if not is_personal or (commanded.text and not has_a_name(commanded.text, wording)):
            return []
        answers = [
            Answer((seat,), f"seat:{seat}", [player.name], Button(player.name))
            for seat, player in enumerate(setup.players)
            if not player.bot and not player.is_away
        ]
        everybody = wording.line("house.everybody")
        prompt = Choose(
            question=wording.line("house.for_whom"),
            answers=[*answers, Answer((), "everybody", [everybody], Button(everybody))],
        )
        return list(await self._dialogue.choose(prompt))

    def _with_level(self, setup: Setup, seats: list[int], easier: bool) -> Setup:
        game = GAMES.chosen_in(setup)
        if game and UNTIMED in game.options:
            if setup.real and self._is_dealt:
                self._dialogue.say("refusals.not_now")
                return setup
            self._dialogue.say("wishes.untimed" if easier else "house.timed")
            return UNTIMED.set_in(setup, easier)
        if game and not game.is_retold:
            self._dialogue.say("house.by_its_rules" if game.recipe else "house.nothing_is_judged")
            return setup
        people = seats or [seat for seat, player in enumerate(setup.players) if not player.bot]
        has_lives = game is None or LIVES in game.options
        if easier and people and has_lives and all(setup.players[seat].level == LEVELS[0] for seat in people):
            return self._with_more_lives(setup, seats)

        def stepped(player: Player) -> Player:
            place = LEVELS.index(player.level) + (-1 if easier else 1)
            return replace(player, level=LEVELS[min(max(place, 0), len(LEVELS) - 1)])

        setup = _with_players(setup, people, stepped)
        with changing_household() as household:
            household.levels |= {plain(setup.players[seat].name): setup.players[seat].level for seat in people}
        self._dialogue.say("house.gentler" if easier else "house.stricter", names=self._names(setup, seats))
        return setup

    async def _with_lives(self, setup: Setup, seats: list[int], text: str) -> Setup:
        lives = number_in(text, self._wording)
        if says(text, self._wording, "fewer"):
            return self._with_fewer_lives(setup, seats, lives or 1)
        if says(text, self._wording, "more"):
            return self._with_more_lives(setup, seats, lives or 1)
        if lives is None and says(text, self._wording, "just_one"):
            if not says(text, self._wording, "in_all"):  # "dai una vita a Sara" must not cost her any
                return self._with_more_lives(setup, seats)
            lives = 1
        lives = min(lives or await self._ask_number("house.how_many_lives", LIVES.values), LIVES.values[-1])
        if COOPERATIVE.of(setup):
            seats = []
        self._dialogue.say("house.lives", count=lives, names=self._names(setup, seats))
        if seats:
            return _with_players(setup, seats, lambda player: replace(player, lives=lives))
        everybody = list(range(len(setup.players)))
        return LIVES.set_in(_with_players(setup, everybody, lambda player: replace(player, lives=0)), lives)

    def _with_more_lives(self, setup: Setup, seats: list[int], more: int = 1) -> Setup:
        seats = [] if COOPERATIVE.of(setup) else seats
        self._dialogue.say("house.more_lives", count=more, names=self._names(setup, seats))
        return _with_lives_added(setup, seats, more)

    def _with_fewer_lives(self, setup: Setup, seats: list[int], fewer: int) -> Setup:
        seats, shared = [] if COOPERATIVE.of(setup) else seats, LIVES.of(setup)
        fewer = min(fewer, min((setup.players[seat].lives or shared for seat in seats), default=shared) - 1)
        if not fewer:
            self._dialogue.say("house.no_life_to_spare")
            return setup
        self._dialogue.say("house.fewer_lives", count=fewer, names=self._names(setup, seats))
        return _with_lives_added(setup, seats, -fewer)

    async def _hints_wanted(self, setup: Setup, text: str) -> int:
        number, wording = number_in(text, self._wording), self._wording
        if says(text, wording, "fewer") and (number or says(text, wording, "just_one")):
            return max(HINTS.of(setup) - (number or 1), 0)
        if says(text, wording, "more"):
            return min(HINTS.of(setup) + (number or 1), HINTS.values[-1])
        if number or says(text, wording, "just_one"):
            return number or 1
        if says(text, wording, "no_limit") or says(text, wording, "none"):
            return HINTS.values[-1] if says(text, wording, "no_limit") else 0
        return await self._ask_number("house.how_many_hints", range(10))

    async def _save(self, setup: Setup, text: str) -> None:
        if not (name := title_in(text, self._wording)):
            question = self._wording.line("house.which_name")
            prompt = Dictate[None](question=question, wanted=AnyWords(), typed=True)
            said = (await self._dialogue.hear(prompt)).text
            name = title_in(said, self._wording) or as_title(said)
        if name in load_household().rules and not await self._dialogue.check("house.replace_them", name=name):
            return
        save_rules(setup, name)
        self._dialogue.say("house.saved", name=name)

    async def _with_saved_rules(self, setup: Setup, text: str) -> Setup:
        saved = load_household().rules
        if not saved:
            self._dialogue.say("house.none_saved")
            return setup
        rule_words = " ".join(self._wording.ways(HouseRule.USE_RULES))
        shared = {
            name: shared_words(self._wording.language, text, name)
            - shared_words(self._wording.language, rule_words, name)
            for name in saved
        }
        names = [name for name in saved if shared[name] == max(shared.values())]
        answers = [Answer(name, f"rules:{place}", [name], Button(name)) for place, name in enumerate(names)]
        question = self._wording.line("house.which_rules", names=names)
        name = names[0] if len(names) == 1 else await self._dialogue.choose(Choose(question=question, answers=answers))
        self._dialogue.say("house.in_use", name=name)
        changed = replace(with_rules(setup, saved[name]), match_from=self._game_number())
        if not self._is_dealt:
            return changed
        changeable = {option.name for option in (LIVES, COOPERATIVE, HINTS, VISIBLE_ROW)}
        options = {key: value for key, value in setup.options.items() if key not in changeable}
        options |= {key: value for key, value in changed.options.items() if key in changeable}
        return replace(changed, options=options)

    async def _ask_number(self, key: str, numbers: range) -> int:
        spelled = self._wording.language.numerals.spelled
        answers = [Answer(n, f"number:{n}", [spelled(str(n))], Button(str(n), key=str(n))) for n in numbers]
        return await self._dialogue.choose(Choose(question=self._wording.line(key), answers=answers))

    def _names(self, setup: Setup, seats: list[int]) -> list[str]:
        return [setup.players[seat].name for seat in seats] or [self._wording.line("house.everybody")]


def _with_lives_added(setup: Setup, seats: list[int], change: int) -> Setup:
    """With no seats, for everybody."""
    shared = LIVES.of(setup)
    if not seats:
        seats = [seat for seat, player in enumerate(setup.players) if player.lives]
        setup = LIVES.set_in(setup, shared + change)
    return _with_players(setup, seats, lambda one: replace(one, lives=max((one.lives or shared) + change, 1)))


def save_rules(setup: Setup, name: str) -> None:
    people = tuple(player for player in setup.players if not player.bot)
    with changing_household() as household:
        household.rules[name] = SavedRules(setup.games, setup.options, people)


def with_rules(setup: Setup, rules: SavedRules) -> Setup:
    own = {plain(player.name): player for player in rules.players}

    def as_saved(player: Player) -> Player:
        kept = own.get(plain(player.name), replace(player, lives=0))
        return replace(player, level=kept.level, lives=kept.lives)

    hands = {name: value for name, value in setup.options.items() if name == OPEN_HANDS.name}
    return replace(setup, players=tuple(map(as_saved, setup.players)), games=rules.games, options=hands | rules.options)


def _with_players(setup: Setup, seats: list[int], change: Callable[[Player], Player]) -> Setup:
    players = (change(player) if seat in seats else player for seat, player in enumerate(setup.players))
    return replace(setup, players=tuple(players))
