"""The folder of installed models. A model appears in it whole, by one rename, or not at all."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from models.catalogue import Engine, Model
from models.download import Progress, download
from models.errors import ModelError
from models.whisper_conversion import convert

LARGEST_UNPACKED_BYTES = 8 * 10**9  # several times the biggest Italian Vosk model
_FAILED_TRIAL_MARK = "failed-trial"


def engine_of(folder: Path) -> Engine | None:
    """Which engine can load this folder as it is."""
    if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
        return "vosk"
    if (folder / "model.bin").is_file() and (folder / "tokenizer.json").is_file():
        return "whisper"
    return None


class Store:
    def __init__(self, root: Path | None = None) -> None:
        chosen = root or os.environ.get("CANTASTORIE_MODELS")
        self.root = Path(chosen) if chosen else user_cache_path("cantastorie", appauthor=False) / "models"

    def find(self, model: Model) -> Path | None:
        folder = self.root / model.name
        return folder if engine_of(folder) == model.engine else None

    def fetch(self, model: Model, progress: Progress = lambda _: None) -> Path:
        with self._workshop() as workshop:
            # Another copy of the program may have fetched it while this one waited for the lock.
            if installed := self.find(model):
                return installed
            files = [download(file, workshop / "download", progress) for file in model.files]
            source = files[0] if model.engine == "vosk" else workshop / "download"
            return self._install(model, _prepare(source, workshop))

    def adopt(self, source: Path, candidates: list[Model]) -> Model:
        """Copy a folder or zip in, as whichever of the candidates its engine is."""
        if not source.exists():
            raise ModelError("model_source_missing", path=source)
        with self._workshop() as workshop:
            prepared = _prepare(source, workshop)
            model = next(model for model in candidates if model.engine == engine_of(prepared))
            self._install(model, prepared)
            return model

    def remove(self, model: Model) -> bool:
        with self._workshop() as workshop:
            folder = self.root / model.name
            if not folder.exists():
                return False
            folder.rename(workshop / "removed")
            return True

    def record_trial(self, model: Model, passed: bool) -> None:
        mark = self.root / model.name / _FAILED_TRIAL_MARK
        if passed:
            mark.unlink(missing_ok=True)
        else:
            mark.touch()

    def failed_trial(self, model: Model) -> bool:
        return (self.root / model.name / _FAILED_TRIAL_MARK).exists()

    def _install(self, model: Model, prepared: Path) -> Path:
        target = self.root / model.name
        if target.exists():
            target.rename(self.root / ".workshop" / "replaced")
        return prepared.rename(target)

    @contextmanager
    def _workshop(self) -> Iterator[Path]:
        """A scratch folder on the store's disk, held by one process and cleared of what a killed one left."""
        workshop = self.root / ".workshop"
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with FileLock(self.root / ".lock"):
                shutil.rmtree(workshop, ignore_errors=True)
                workshop.mkdir()
                try:
                    yield workshop
                finally:
                    shutil.rmtree(workshop, ignore_errors=True)
        except OSError as error:
            raise ModelError("model_disk", path=self.root, cause=error.strerror or error) from error


def _prepare(source: Path, workshop: Path) -> Path:
    """A loadable copy of `source` inside the workshop."""
    tree = source if source.is_dir() else _unzip(source, workshop / "unzipped")
    prepared = workshop / "prepared"
    for folder in (tree, *sorted(child for child in tree.iterdir() if child.is_dir())):
        if engine_of(folder):
            return shutil.copytree(folder, prepared) if tree == source else folder.rename(prepared)
        if (folder / "model.safetensors").is_file():
            try:
                convert(folder, prepared)
            except (KeyError, ValueError, FileNotFoundError) as error:
                raise ModelError("not_a_model", path=source) from error
            return prepared
    raise ModelError("not_a_model", path=source)


def _unzip(archive: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(archive) as opened:
            if sum(member.file_size for member in opened.infolist()) > LARGEST_UNPACKED_BYTES:
                raise ModelError("not_a_model", path=archive)
            folder.mkdir()
            opened.extractall(folder)
    except zipfile.BadZipFile as error:
        raise ModelError("not_a_model", path=archive) from error
    return folder
