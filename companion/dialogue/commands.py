"""The commands of any conversation, in a game or not."""

from collections.abc import Awaitable, Callable
from enum import StrEnum
from functools import partial
from typing import Any

from companion.dialogue.conversation import After, Conversation, Handler, Request
from companion.dialogue.meanings import Command, Word
from companion.dialogue.prompts import Answer, Choose, Manner, Prompt
from companion.dialogue.replies import Leaving, Source
from companion.errors import EXPLAINED
from companion.settings import QUICKEST_RATE, SLOWEST_RATE

RATE_STEP = 25
LINES_REPEATED = 4


def commands_of(talk: Conversation) -> dict[StrEnum, Handler]:
    general: dict[Command, Callable[[Conversation, Request], Awaitable[After]]] = {
        Command.REPEAT: _repeat,
        Command.HELP: _help,
        Command.COMMANDS: _list_commands,
        Command.WAIT: _wait,
        Command.PAUSE: _pause,
        Command.QUIT: _quit,
        Command.FASTER: _change_rate,
        Command.SLOWER: _change_rate,
        Command.HUSH: _hush,
    }
    own: dict[StrEnum, Handler] = {
        command: Handler(partial(act, talk), is_listed=command not in (Command.WAIT, Command.COMMANDS))
        for command, act in general.items()
    }
    return own | talk.commands


def how_to_answer(talk: Conversation, prompt: Prompt[Any]) -> str:
    labels = [button.label for button in prompt.buttons_for(None).values()]
    return prompt.help or (talk.wording.line("talk.help_now", answers=labels) if labels else "")


async def pause(talk: Conversation, interrupted: Prompt[Any]) -> After:
    recent = [line for line in talk.recent if line != talk.wording.line("talk.still_listening")]
    talk.say("talk.paused")
    answers: list[Answer[StrEnum]] = [*talk.answers(Word.RESUME), *talk.answers(Command.QUIT)]
    chosen = None
    while chosen is None or chosen.value is Command.QUIT:
        chosen = await talk.offer(Choose(answers=answers, manner=Manner.AMBIENT, exclusive=True))
        if (
            chosen
            and chosen.value is Command.QUIT
            and await _means_to_quit(talk, chosen.said.source, chosen.seat, chosen.is_sure)
        ):
            raise Leaving
    talk.say("talk.resumed")
    _say_again(talk, recent, interrupted)
    return After.ASK_AGAIN


async def _means_to_quit(talk: Conversation, source: Source, seat: int | None, is_sure: bool) -> bool:
    """A misheard word must not end the evening, so a spoken one is checked. Saying it again is a yes."""
    ways = talk.wording.ways(Command.QUIT)
    if seat is not None and talk.is_shared:
        return await talk.table_agrees(seat, talk.wording.line("talk.to_stop"))
    is_certain = is_sure and source is not Source.MICROPHONE
    return is_certain or await talk.always_check(talk.wording.line("talk.really_quit"), also_yes=ways)


async def _pause(talk: Conversation, request: Request) -> After:
    return await pause(talk, request.question.prompt)


async def _repeat(talk: Conversation, request: Request) -> After:
    _say_again(talk, talk.recent, request.question.prompt)
    return After.ASK_AGAIN


def _say_again(talk: Conversation, lines: list[str], prompt: Prompt[Any]) -> None:
    talk.recent = []
    latest = list(dict.fromkeys(lines))[-LINES_REPEATED:]
    for line in latest or [prompt.question or talk.wording.line("talk.nothing_to_repeat")]:
        talk.speak(line)


async def _help(talk: Conversation, request: Request) -> After:
    question, recent = request.question, talk.recent[:]
    if how := how_to_answer(talk, question.prompt):
        talk.speak(how)
    talk.say("talk.help", commands=[talk.wording.ways(command)[0] for command in talk.suggested])
    talk.write("talk.all_commands")
    talk.recent = recent
    return After.ASK_AGAIN


async def _wait(talk: Conversation, request: Request) -> After:
    if not request.so_far:
        recent = talk.recent[:]
        talk.say("talk.take_your_time")
        talk.recent = recent
    return After.LISTEN_ON


async def _list_commands(talk: Conversation, request: Request) -> After:
    wording, question, recent = talk.wording, request.question, talk.recent[:]
    talk.say("talk.commands", commands=[wording.ways(command)[0] for command in question.listed])
    if talk.channels.keyboard:
        keys, names, public = wording.section("keys"), wording.section("key_names"), question.prompt.buttons_for(None)
        keyed = [command for command in (*question.commands, Word.FINISHED) if command in keys]
        labels = {keys[command]: wording.ways(command)[0] for command in keyed}
        labels |= {key: public[id_].label for key, id_ in question.prompt.keys_for(None).items() if id_ in public}
        described = [
            wording.line("talk.key", key=names.get(key, key.upper()), phrase=label) for key, label in labels.items()
        ]
        talk.write("talk.help_keys", keys=", ".join(described))
    talk.recent = recent
    return After.ASK_AGAIN


async def _quit(talk: Conversation, request: Request) -> After:
    commanded = request.commanded
    if await _means_to_quit(talk, commanded.source, commanded.seat, commanded.is_sure):
        raise Leaving
    if question := request.question.prompt.question:
        talk.speak(question)
    return After.ASK_AGAIN


async def _change_rate(talk: Conversation, request: Request) -> After:
    step = RATE_STEP if request.commanded.command is Command.FASTER else -RATE_STEP
    rate = min(max(talk.settings.rate + step, SLOWEST_RATE), QUICKEST_RATE)
    talk.set_rate(rate)
    talk.say("talk.rate", rate=rate)
    try:
        talk.keep_rate(rate)
    except EXPLAINED as error:
        talk.speak(talk.wording.explain(error))
    return After.ASK_AGAIN


async def _hush(talk: Conversation, _: Request) -> After:
    if talk.channels.speaker:
        talk.channels.speaker.hush()
    return After.ASK_AGAIN
