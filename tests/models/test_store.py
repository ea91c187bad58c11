import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.devices.provisioning import engines
from companion.devices.provisioning.trial import Trial
from companion.wording import Wording
from models.catalogue import Model, RemoteFile, model_for
from models.errors import ModelError
from models.store import Store
from speech.language.language import language
from speech.recognition.engines.vosk import VoskRecogniser
from tests.support.program import records, run
from tests.support.vosk_models import tones


@pytest.fixture
def archive(tone_model, tmp_path):
    return Path(shutil.make_archive(tmp_path / "modello più piccolo", "zip", tone_model.parent, tone_model.name))


@pytest.fixture
def served(archive):
    """The tone model on a loopback server, behaving as its path says."""
    content = archive.read_bytes()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            offset = 0 if "whole" in self.path else int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(403 if "refused" in self.path else 206 if offset else 200)
            self.send_header("Content-Length", str(len(content) - offset))
            self.end_headers()
            model.offsets.append(offset)
            sent = content[::-1] if "corrupt" in self.path else content[offset:]
            self.wfile.write(sent[:1000] if "cut" in self.path and len(model.offsets) == 1 else sent)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def model(path, name="tones"):
            file = RemoteFile(
                f"http://127.0.0.1:{server.server_port}/{path}.zip", len(content), hashlib.sha256(content).hexdigest()
            )
            return Model(name, "vosk", ("it",), "MIT", (file,))

        model.offsets = []
        yield model
        server.shutdown()


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("CANTASTORIE_MODELS", str(tmp_path / "i miei modelli"))
    return Store()


def test_a_download_reports_progress_and_loads(store, served):
    arrived, model = [], served("good")
    folder = store.fetch(model, arrived.append)
    assert sum(arrived) >= model.files[0].size
    assert [word.text for word in VoskRecogniser(folder, language("it")).hear(tones("gatto")).freely()] == ["gatto"]


@pytest.mark.parametrize(
    ("path", "reason"), [("refused", "download_refused"), ("cut", "download_cut_off"), ("corrupt", "download_corrupt")]
)
def test_a_bad_download_names_its_cause_and_installs_nothing(store, served, path, reason):
    with pytest.raises(ModelError) as error:
        store.fetch(served(path))
    assert error.value.reason == reason
    assert [file.name for file in store.root.iterdir() if not file.name.startswith(".")] == []


@pytest.mark.parametrize(("path", "offsets"), [("cut", [0, 1000]), ("cut-whole", [0, 0])])
def test_a_broken_download_goes_on_where_the_server_can(store, served, monkeypatch, path, offsets):
    monkeypatch.setattr("models.download.CHUNK_BYTES", 100)
    arrived, model = [], served(path)
    with pytest.raises(ModelError):
        store.fetch(model)
    assert store.fetch(model, arrived.append) == store.find(model)
    assert (served.offsets, sum(arrived), store.bytes_arrived(model)) == (offsets, model.files[0].size, 0)


def test_nothing_is_fetched_without_room_for_it(store, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 * 10**9))
    with pytest.raises(ModelError, match="model_no_room"):
        store.fetch(model_for("parakeet", "it"))


def test_an_installed_model_touches_no_network(store, served, monkeypatch):
    store.fetch(served("good", model_for("vosk", "it").name))
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went to the network"))
    assert engines.Engines(Wording("it")).provide("auto").engine == "vosk"


@pytest.mark.parametrize(
    ("refused", "memory_gb", "engine"),
    [([], 8, "vosk"), (["vosk"], 8, "parakeet"), (["vosk", "parakeet"], 8, "whisper"), (["vosk"], 2, "whisper")],
)
def test_a_first_run_takes_the_first_that_can_be_had(store, monkeypatch, capsys, refused, memory_gb, engine):
    def fetch(_, model, __):
        if model.engine in refused:
            raise ModelError("download_refused", host="x", status=403)

    monkeypatch.setattr(Store, "fetch", fetch)
    monkeypatch.setattr(engines.Engines, "trial", lambda *_: Trial(100))
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=memory_gb * 2**30))
    assert engines.Engines(Wording("it")).provide("auto").engine == engine
    assert capsys.readouterr().err.count("(errore 403). Al posto di ") == len(refused)


@pytest.mark.parametrize(
    ("paces", "engine"),
    [
        ({"vosk": 0.1, "whisper": 0.3, "parakeet": 0.2}, "parakeet"),
        ({"vosk": 0.1, "whisper": 0.3}, "whisper"),
        ({"vosk": 0.4, "whisper": 3.0, "parakeet": 1.2}, "vosk"),
        ({"parakeet": 1.2}, "parakeet"),
    ],
)
def test_auto_takes_the_most_accurate_engine_that_keeps_up(store, monkeypatch, paces, engine):
    monkeypatch.setattr(Store, "find", lambda _, model: model.engine in paces)
    monkeypatch.setattr(Store, "pace", lambda _, model: paces[model.engine])
    assert engines.Engines(Wording("it")).installed("auto").engine == engine


@pytest.mark.slow
def test_adopting_a_zip_tries_it_and_offers_another_engine(store, archive):
    assert "non ha superato la prova" in (told := run("models", "adopt", archive).stderr)
    assert "cantastorie models fetch parakeet" in told
    assert [model["name"] for model in records("models") if model["installed"]] == ["vosk-model-small-it-0.22"]
    run("models", "remove", "vosk")
    assert not any(model["installed"] for model in records("models", "list"))


def test_what_is_no_model_is_refused(store, tmp_path):
    (tmp_path / "note.zip").write_text("ciao")
    for source in (tmp_path / "note.zip", tmp_path):
        assert "non contiene un modello" in run("models", "adopt", source, status=1).stderr
