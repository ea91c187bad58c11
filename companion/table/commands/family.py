"""What the table can ask about the family: its records, forgetting a player, and whether its voices are kept."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum, auto

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.errors import Problem
from companion.games import GAMES
from companion.language.names import players_in
from companion.prompts import Answer, Button, Choose
from companion.saving.family import Family, Profile, forget
from companion.saving.kept_voices import give_consent, keeps_voices, withdraw_consent
from companion.wording import Wording

MOST_NAMED = 10  # the latest players, in set phrases and in a list that is read out


class FamilyWord(StrEnum):
    OUR_RECORDS = auto()
    FORGET_PLAYER = auto()
    KEEP_VOICES = auto()
    DROP_VOICES = auto()


def known_family() -> Family | None:
    """A damaged file must not stop a game. It is told of when something is asked of it."""
    with suppress(Problem):
        return Family(GAMES)
    return None


def records_of(profile: Profile, wording: Wording) -> list[str]:
    facts = [wording.line("family.games", count=profile.games) if profile.games else wording.line("family.no_games")]
    if profile.wins:
        facts.append(wording.line("family.wins", count=profile.wins))
    if profile.longest_story:
        facts.append(wording.line("family.longest_story", count=profile.longest_story))
    if favourite := GAMES.playable(wording).get(profile.favourite):
        facts.append(wording.line("family.favourite", title=favourite.names(wording)[0]))
    return facts


class FamilyRequests:
    def __init__(self, dialogue: Dialogue, on_forgotten: Callable[[str], After] = lambda _: After.ASK_AGAIN) -> None:
        self._dialogue, self._wording, self._on_forgotten = dialogue, dialogue.wording, on_forgotten

    def commands(self) -> dict[StrEnum, Handler]:
        names = family.names()[:MOST_NAMED] if (family := known_family()) else []
        asking, forgetting = (self._wording.with_names(key, names) for key in ("asking_about", "forgetting"))
        changing = Handler(self._obey, affects_everybody=True, is_listed=False)
        return {
            FamilyWord.OUR_RECORDS: Handler(self._obey, asking, is_harmless=True, is_listed=False),
            FamilyWord.FORGET_PLAYER: Handler(self._obey, forgetting, affects_everybody=True, is_listed=False),
            FamilyWord.KEEP_VOICES: changing,
            FamilyWord.DROP_VOICES: changing,
        }

    async def _obey(self, request: Request) -> After:
        try:
            match request.commanded.command:
                case FamilyWord.OUR_RECORDS:
                    self._tell_records(request.commanded.text)
                case FamilyWord.FORGET_PLAYER:
                    return await self._forget(request.commanded.text)
                case FamilyWord.KEEP_VOICES:
                    await self._keep_voices()
                case FamilyWord.DROP_VOICES:
                    await self._drop_voices()
        except Problem as problem:
            self._dialogue.speak(self._wording.explain(problem))
        return After.ASK_AGAIN

    def _tell_records(self, text: str) -> None:
        family = Family(GAMES)
        here = [name for name in self._dialogue.people.values() if family.knows(name)]
        if not (names := self._named(text, family.names()) or here or family.names()[:MOST_NAMED]):
            self._dialogue.say("family.nobody")
        for profile in map(family.profile, names):
            self._dialogue.say("family.about", name=profile.name, facts="; ".join(records_of(profile, self._wording)))

    async def _forget(self, text: str) -> After:
        dialogue, line = self._dialogue, self._wording.line
        if not (known := Family(GAMES).names()):
            dialogue.say("family.nobody")
            return After.ASK_AGAIN
        if not (names := self._named(text, known)):
            answers = [Answer(name, f"member:{place}", [name], Button(name)) for place, name in enumerate(known)]
            names = [await dialogue.choose(Choose(question=line("family.forget_whom"), answers=answers))]
        if not await dialogue.always_check(line("family.really_forget", names=names)):
            dialogue.say("family.nothing_changes")
            return After.ASK_AGAIN
        after = After.ASK_AGAIN
        for name in names:
            forget(name, GAMES)
            after = self._on_forgotten(name)
        dialogue.say("family.forgotten", names=names)
        return after

    async def _keep_voices(self) -> None:
        if keeps_voices() or await self._dialogue.always_check(self._wording.line("page.really_keep_voices")):
            give_consent()
            self._dialogue.say("family.voices_kept")
        else:
            self._dialogue.say("family.voices_not_kept")

    async def _drop_voices(self) -> None:
        if keeps_voices() and not await self._dialogue.always_check(self._wording.line("page.really_drop_voices")):
            self._dialogue.say("family.nothing_changes")
            return
        withdraw_consent()
        self._dialogue.turn_sound.forget()
        self._dialogue.say("family.voices_dropped")

    def _named(self, text: str, known: list[str]) -> list[str]:
        return [known[place] for place in players_in(text, known, self._wording)]
