"""Chooses a recogniser, fetches its model when it has to, and tries a new model on the bundled recordings."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import typer
from rapidfuzz.distance import Levenshtein

from companion.wording import Wording
from models.catalogue import Engine, Model, model_for
from models.errors import ModelError
from models.store import Store
from speech.audio import read_blocks, recordings_in
from speech.engines import Recogniser
from speech.engines.vosk import VoskRecogniser
from speech.engines.whisper import WhisperRecogniser
from speech.errors import SpeechError
from speech.utterance import Expectation, hear_recording

PREFERENCE: tuple[Engine, ...] = ("vosk", "whisper")
TRIAL_CLIPS = 3
PASS_MARK = 50  # per cent of words; a working model gets most, a wrong or broken one almost none


def bundled_recordings(code: str) -> Path:
    return Path(__file__).with_name("recordings") / code


def notify(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Trial:
    words_right: int  # per cent

    @property
    def passed(self) -> bool:
        return self.words_right >= PASS_MARK


class Engines:
    def __init__(self, wording: Wording, store: Store | None = None) -> None:
        self._wording, self._store = wording, store or Store()
        self.load = cache(self._load)

    def installed(self, wish: str) -> Model | None:
        """Touches no network. A model that failed its trial comes last."""
        found = [model for model in self._candidates(wish) if self._store.find(model)]
        return min(found, key=self._store.failed_trial, default=None)

    def provide(self, wish: str) -> Model:
        if model := self.installed(wish):
            if self._store.failed_trial(model):
                notify(self._wording.line("engines.doubtful", model=model.name, other=self._other(model).engine))
            return model
        *first_choices, last_choice = self._candidates(wish)
        for model in first_choices:
            try:
                return self.install(model)
            except ModelError as error:
                notify(self._wording.line("engines.falling_back", cause=self._wording.explain(error)))
        return self.install(last_choice)

    def install(self, model: Model) -> Model:
        """Returns the other engine's model if this one fails its trial and the user takes the offer."""
        self._fetch(model)
        return self.on_trial(model)

    def on_trial(self, model: Model) -> Model:
        if (trial := self.trial(model)).passed:
            notify(self._wording.line("engines.ready", model=model.name))
            return model
        other = self._other(model)
        notify(
            self._wording.line("engines.failed_trial", model=model.name, percent=trial.words_right, other=other.engine)
        )
        offer = self._wording.line("engines.offer", other=other.engine, megabytes=other.megabytes)
        if self._store.failed_trial(other) or not sys.stdin.isatty():
            return model
        answer = typer.prompt(offer, default=(yes := self._wording.section("keys")["yes"]), err=True)
        return self.install(other) if answer.lower().startswith(yes) else model

    def trial(self, model: Model) -> Trial:
        folder, language = bundled_recordings(self._wording.code), self._wording.language
        texts = (folder / "turns.txt").read_text(encoding="utf-8").splitlines()[:TRIAL_CLIPS]
        try:
            recogniser = self.load(model)
            heard = [
                hear_recording(recogniser, language, Expectation(), read_blocks(clip)).text
                for clip in recordings_in(folder)[:TRIAL_CLIPS]
            ]
        except SpeechError as error:
            notify(self._wording.explain(error))
            heard = []
        likeness = Levenshtein.normalized_similarity(*(language.plain_words(" ".join(side)) for side in (texts, heard)))
        trial = Trial(round(100 * likeness))
        self._store.record_trial(model, trial.passed)
        return trial

    def _load(self, model: Model) -> Recogniser:
        kind = VoskRecogniser if model.engine == "vosk" else WhisperRecogniser
        return kind(self._store.root / model.name, self._wording.language)

    def _candidates(self, wish: str) -> list[Model]:
        return [model_for(engine, self._wording.code) for engine in PREFERENCE if wish in ("auto", engine)]

    def _other(self, model: Model) -> Model:
        return next(other for other in self._candidates("auto") if other != model)

    def _fetch(self, model: Model) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

        if self._store.find(model):
            return
        notify(self._wording.line("engines.fetching", model=model.name, megabytes=model.megabytes))
        columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            task = progress.add_task(model.name, total=sum(file.size for file in model.files))
            self._store.fetch(model, lambda more: progress.advance(task, more))
