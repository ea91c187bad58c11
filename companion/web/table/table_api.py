"""What only the table's page may ask for beside the game: the shelf of stories, the settings and the models."""

from collections.abc import Awaitable, Callable
from enum import StrEnum, auto

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request as PageRequest
from starlette.responses import Response
from starlette.routing import Route

from companion.devices.provisioning.engines import Engines
from companion.devices.provisioning.upgrade import Fetching
from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.dialogue.inputs import Stamp, Tap
from companion.errors import EXPLAINED, Problem
from companion.games import GAMES
from companion.prompts.replies import Source
from companion.saving.storybook import ListedStory, SavedStory, finished_stories, with_pictures
from companion.settings import load_settings, save_settings
from companion.table.commands.read_aloud import read_aloud
from companion.table.scenes import story_scene
from companion.web.table.access import Access
from models.catalogue import Model, voice_for

AT_ONCE = ("rate", "patience", "timers")
AT_NEXT_START = ("lang", "engine", "take_turns", "page")
MOST_STORIES = 200  # the latest

Wish = dict[str, str | float | bool]


class ShelfCommand(StrEnum):
    SHELVED_STORY = auto()


class TableApi:
    def __init__(self, dialogue: Dialogue, access: Access) -> None:
        self._dialogue, self._access, self._engines = dialogue, access, Engines(dialogue.wording)
        self._to_read: SavedStory | None = None
        self._fetching: dict[str, Fetching] = {}
        dialogue.commands[ShelfCommand.SHELVED_STORY] = Handler(self._read_aloud, is_listed=False)

    def routes(self) -> list[Route]:
        answers = {
            "stories": self._stories,
            "story": self._story,
            "read": self._ask_to_read,
            "settings": self._settings,
            "models": self._models,
        }
        return [Route(f"/{name}", self._guarded(answer), methods=["POST"]) for name, answer in answers.items()]

    def close(self) -> None:
        for fetching in self._fetching.values():
            fetching.stop()

    def _guarded(self, answer: Callable[[Wish], object]) -> Callable[[PageRequest], Awaitable[Response]]:
        async def respond(request: PageRequest) -> Response:
            if not self._access.is_table(request.headers.get("authorization", "").removeprefix("Bearer ")):
                return Response(status_code=403)
            try:
                wish = msgspec.json.decode(await request.body(), type=Wish)
                reply, status = await run_in_threadpool(answer, wish), 200
            except ValueError:
                return Response(status_code=400)
            except EXPLAINED as error:
                reply, status = {"error": self._dialogue.wording.explain(error)}, 422
            return Response(msgspec.json.encode(reply), status, media_type="application/json")

        return respond

    def _stories(self, _: Wish) -> object:
        return [
            {
                "id": _id_of(story),
                "game": story.saved.game,
                "day": f"{story.saved.started:%d/%m/%Y}",
                "title": story.title or story.pieces[0].text or story.pieces[0].card,
                "tellers": story.tellers,
            }
            for story in reversed(finished_stories(GAMES, [])[-MOST_STORIES:])
            if story.pieces
        ]

    def _story(self, wish: Wish) -> object:
        return story_scene(_shelved(wish), self._dialogue.wording)

    def _ask_to_read(self, wish: Wish) -> object:
        self._to_read, inbox = _shelved(wish), self._dialogue.channels.inbox
        inbox.put(Tap(ShelfCommand.SHELVED_STORY, Stamp(Source.PAGE, inbox.now(), None)))
        return {}

    async def _read_aloud(self, _: Request) -> After:
        if self._to_read:
            await read_aloud(self._dialogue, self._to_read)
        return After.ASK_AGAIN

    def _settings(self, wish: Wish) -> object:
        dialogue = self._dialogue
        if changes := {name: wish[name] for name in (*AT_ONCE, *AT_NEXT_START) if name in wish}:
            save_settings(**changes)
        dialogue.settings = dialogue.settings.overridden(**{name: changes.get(name) for name in AT_ONCE})
        if "rate" in changes:
            dialogue.set_rate(dialogue.settings.rate)
        saved = load_settings()
        return {
            name: getattr(dialogue.settings if name in AT_ONCE else saved, name) for name in (*AT_ONCE, *AT_NEXT_START)
        }

    def _models(self, wish: Wish) -> object:
        lang = self._dialogue.wording.code
        models = [*self._engines.by_accuracy(), voice_for(lang)]
        for model in models:
            earlier = self._fetching.get(model.name)
            if model.name == wish.get("fetch") and (earlier is None or earlier.has_ended):
                self._fetching[model.name] = Fetching(model, lang)
        return list(map(self._about, models))

    def _about(self, model: Model) -> object:
        store, fetching = self._engines.store, self._fetching.get(model.name)
        try:
            arrived = store.bytes_arrived(model) // 10**6
        except FileNotFoundError:  # the download has just ended
            arrived = model.megabytes
        return {
            "name": model.name,
            "engine": model.engine,
            "megabytes": model.megabytes,
            "arrived": arrived,
            "installed": bool(store.find(model)),
            "fetching": fetching is not None and not fetching.has_ended,
            "outcome": fetching.last_words if fetching and fetching.has_ended else "",
        }


def _id_of(story: ListedStory) -> str:
    return f"{story.place} {story.saved.name}"


def _shelved(wish: Wish) -> SavedStory:
    for story in finished_stories(GAMES, []):
        if _id_of(story) == wish.get("id"):
            return with_pictures(story, GAMES)
    raise Problem("no_stories")
