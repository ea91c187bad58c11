"""What the set-up can be asked about the household's own games: to invent one, change one or delete one."""

from collections.abc import Callable
from enum import StrEnum, auto

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.errors import Problem
from companion.games import GAMES
from companion.prompts import Choose
from companion.prompts.question import KeyPhrases
from companion.saving.recipes import drop_recipe, own_recipes
from companion.table.choice_of_game import TO_INVENT, game_answers, game_named
from companion.table.setup.inventing import Inventor


class OwnGameWord(StrEnum):
    INVENT_GAME = auto()
    MEND_GAME = auto()
    DELETE_GAME = auto()


class OwnGames:
    def __init__(self, dialogue: Dialogue, chosen: Callable[[], str], choose: Callable[[str], None]) -> None:
        """Both take a game's name, and the empty one for none."""
        self._dialogue, self._wording, self._chosen, self._choose = dialogue, dialogue.wording, chosen, choose
        self._to_mend = ""

    def commands(self) -> dict[StrEnum, Handler]:
        words = self._wording.section("words")
        titles = [game.title(self._wording) for game in GAMES.playable(self._wording).values() if game.recipe]
        mending = [*words["to_mend"], *self._wording.with_names("mending_by_name", titles)]
        deleting = [*words["to_delete"], *self._wording.with_names("deleting_by_name", titles)]
        return {
            OwnGameWord.INVENT_GAME: Handler(self._invent, key_phrases=KeyPhrases(words["to_invent"])),
            OwnGameWord.MEND_GAME: Handler(self._mend, key_phrases=KeyPhrases(mending)),
            OwnGameWord.DELETE_GAME: Handler(self._delete, key_phrases=KeyPhrases(deleting)),
        }

    async def make(self) -> None:
        """For a draft whose game is still to be invented. It is no command's own question, which would lapse."""
        name, self._to_mend = self._to_mend, ""
        game = GAMES.playable(self._wording).get(name)
        try:
            name = await Inventor(self._dialogue).make(game.recipe if game else None, in_place_of=name) or name
        except Problem as problem:
            self._dialogue.speak(self._wording.explain(problem))
        self._choose(name)

    async def _invent(self, _: Request) -> After:
        self._choose(TO_INVENT)
        return After.MOVE_ON

    async def _mend(self, request: Request) -> After:
        invented = [name for name, game in GAMES.playable(self._wording).items() if game.recipe]
        self._to_mend = await self._which(request, invented)
        return await self._invent(request) if self._to_mend else After.ASK_AGAIN

    async def _delete(self, request: Request) -> After:
        dialogue = self._dialogue
        try:
            own = own_recipes()
            if not (name := await self._which(request, list(own))):
                return After.ASK_AGAIN
            with dialogue.without_commands():
                if not await dialogue.always_check(
                    self._wording.line("inventing.really_delete", title=own[name].title)
                ):
                    dialogue.say("family.nothing_changes")
                    return After.MOVE_ON
            drop_recipe(name)
        except Problem as problem:
            dialogue.speak(self._wording.explain(problem))
            return After.MOVE_ON
        dialogue.say("inventing.deleted", title=own[name].title)
        self._choose("" if self._chosen() == name else self._chosen())
        return After.MOVE_ON

    async def _which(self, request: Request, names: list[str]) -> str:
        """Empty, and said so, if it is none of these."""
        named = game_named(request.commanded.text, self._wording)
        if meant := named or (self._chosen() if self._chosen() in names else ""):
            if meant not in names:
                self._dialogue.say("inventing.not_yours")
            return meant if meant in names else ""
        if not (answers := [answer for answer in game_answers(self._wording) if answer.value in names]):
            self._dialogue.say("inventing.none_yet")
            return ""
        question = self._wording.line("inventing.which_one", titles=[answer.ways[0] for answer in answers])
        with self._dialogue.without_commands():
            return await self._dialogue.choose(Choose(question=question, answers=answers))
