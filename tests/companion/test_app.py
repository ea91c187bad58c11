"""The games as a family has them: started by an icon, and used from the page alone, in real headless Chromium."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.log import log_file
from companion.saving.household import load_household
from companion.settings import load_settings, save_settings, settings_file
from models.catalogue import model_for
from models.store import Store
from tests.support.app import LAPTOP, call, choose_files, past_the_welcome, running_app, saved_by
from tests.support.browser import PHONE, open_page, violations
from tests.support.clips import sound
from tests.support.pages import is_in_sight, state_of, tap, until, write
from tests.support.program import named, records, run_apart, running
from tests.support.room import virtual_room

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def new_machine(monkeypatch, tmp_path):
    """With no model and no sound, unless a test gives it a room."""
    monkeypatch.setenv("CANTASTORIE_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("PULSE_SERVER", "unix:/nonexistent")


@pytest.fixture
def room():
    with virtual_room() as room:
        yield room


def begin(page, game, names):
    page.click(f"#game-{game}")
    page.fill("#new-name", names)
    page.press("#new-name", "Enter")
    expect(page.locator("#people b")).to_have_count(len(names.split(",")))
    page.press("#begin", "Enter")
    tap(page, "no")


def microphones_open(room):
    listed = subprocess.run(
        ["pactl", "list", "source-outputs"], env=room.env, capture_output=True, text=True, check=True
    )
    return listed.stdout.count("ALSA Capture")


@pytest.mark.long
def test_a_model_from_a_stick_arrives_in_mid_game_and_the_sound_check_hears_a_word(whisper_folder, chromium, room):
    """By keyboard, as somebody who cannot see does it."""
    spy = "from companion.devices.audio.sound_check import SoundCheck as C; import json; say = C.say\n"
    spy += "C.say = lambda *given: print(json.dumps({'event': 'guide', 'text': given[1]}), flush=True) or say(*given)"
    with running_app(env=room.env, before=spy) as app:
        page = open_page(chromium, app.url, LAPTOP)
        app.until("guide", "Premi 1: Tutti davanti a questo schermo.")
        assert (violations(page), microphones_open(room)) == ([], 0)
        page.keyboard.press("Tab")
        app.until("guide", "Tutti davanti")
        page.keyboard.press("Enter")
        app.until("guide", "Premi 2: Solo il minimo, 50 MB.")
        page.keyboard.press("4")
        app.until("guide", "Premi 3: Cominciamo!")
        assert violations(page) == []
        page.keyboard.press("3")
        expect(page.locator("#troubles")).to_contain_text("mi serve un modello")
        begin(page, "ricorda", "Anna,Luca")
        write(page, "Un divano russava forte")
        assert (Store().wish(model_for("vosk", "it")), state_of(page)["has_ear"]) == (None, False)

        page.get_by_role("button", name="Scegli che cosa scaricare").press("Enter")
        page.click("#plan-stick")
        page.wait_for_timeout(700)  # or the next tap would be the second of a double one
        choose_files(page, "#stick-folder", whisper_folder)
        app.until("say", "Adesso vi sento")
        expect(page.locator("#welcome-news")).to_contain_text("whisper-small")
        page.click("#steps [data-step=sound]")
        page.locator("#microphone").select_option("pulse")
        page.press("#try-microphone", "Enter")
        page.wait_for_selector("#hearing[data-stage=listening]")
        room.speak(sound("pizza"))
        expect(page.locator("#hearing")).to_contain_text("pizza", ignore_case=True)
        expect(page.locator("#hearing")).to_have_attribute("data-stage", "heard")
        page.keyboard.press("Escape")
        until(page, lambda: microphones_open(room) == 1 and state_of(page)["listening"])
        expect(page.locator("#turn")).to_contain_text("Luca")
        assert (load_settings().microphone, page.inner_text("#troubles"), page.errors) == ("pulse", "", [])


def test_the_microphone_closes_with_the_last_page_and_opens_with_the_next(whisper_folder, chromium, room):
    Store().root.mkdir()
    (Store().root / whisper_folder.name).symlink_to(whisper_folder)
    save_settings(page="here", microphone="Cuffie di Anna")
    soon = "import companion.web.upkeep.site as site; site.UNATTENDED_S = 2"
    with running_app("--mute", env=room.env, before=soon) as app:
        app.until("say", "spengo il microfono")
        page = open_page(chromium, "about:blank", LAPTOP)
        until(page, lambda: microphones_open(room) == 0)
        page.goto(app.url)
        expect(page.locator("#troubles")).to_contain_text("Non trovo più «Cuffie di Anna»")
        until(page, lambda: microphones_open(room) == 1)
        assert app.until("listening")["microphone"]


def test_a_second_launch_opens_the_first_and_quit_saves_both_programs(chromium):
    with running_app("--mute") as app, running("studio", "--mute") as studio:
        assert named(records("app"), "web", "url") == [app.url]
        assert [studio.until("web")["url"]] == named(records("studio"), "web", "url")
        page = past_the_welcome(chromium, app)
        page.evaluate("""() => {
            window.locks = 0;
            navigator.wakeLock.request = async () => (window.locks++, {release: () => window.locks--});
        }""")
        begin(page, "ricorda", "Anna,Luca")
        write(page, "Un divano russava forte")
        assert page.evaluate("locks") == 1
        run_apart("quit")
        assert (app.process.wait(10), studio.process.wait(10), page.evaluate("locks")) == (0, 0, 0)
        expect(page.locator("#connection")).to_contain_text("A presto")
    with running_app("--mute") as app:
        app.until("say", "C'è una partita a metà")
        page.get_by_role("button", name="Esci").click()
        page.locator("#sure .agree").press("Enter")
        assert (app.process.wait(10), page.errors) == (0, [])


def test_language_and_phones_change_without_a_terminal(chromium):
    with running_app("--mute") as app:
        page = open_page(chromium, app.url, LAPTOP)
        page.click("#other-language")
        page.get_by_role("button", name="Each with their own phone").click()
        page.click("#steps [data-step=sound]")
        expect(page.locator("#firewall")).to_contain_text("firewall")
        page.click("#welcome-next")
        app.until("say", "What shall we play")
        until(page, lambda: state_of(page)["has_phones"] and state_of(page)["set_up"])
        page.click("#open-settings")
        page.get_by_label("Language").select_option("it")
        expect(page.locator("#who-title")).to_have_text("Chi gioca?")
        assert (load_settings().page, page.locator("dialog[open]").count(), page.errors) == ("phones", 0, [])


def test_a_parent_who_changes_their_mind_loses_neither_choices_nor_focus_nor_news(chromium, tmp_path):
    with running_app("--mute") as app:
        page = past_the_welcome(chromium, app)
        page.press("#game-poker", "Enter")
        page.fill("#new-name", "Anna,Luca")
        page.press("#new-name", "Enter")
        expect(page.locator("#option-open_hands")).to_be_checked()
        page.press("#open-settings", "Enter")
        page.select_option("[name=page]", "phones")
        until(
            page,
            lambda: state_of(page)["has_phones"] and (state_of(page)["set_up"] or {"form": {}})["form"].get("people"),
        )
        expect(page.locator("#people b")).to_have_text(["Anna", "Luca"])
        expect(page.locator("#option-open_hands")).not_to_be_checked()

        settings_file().write_text("rate = 'svelto'")
        page.get_by_label("Uso un lettore di schermo").press("Space")
        expect(page.locator("#settings-news")).to_contain_text("impostazioni")
        expect(page.get_by_label("Uso un lettore di schermo")).not_to_be_checked()
        settings_file().unlink()

        page.set_viewport_size(PHONE)
        page.press("#to-upkeep [data-step=models]", "Enter")
        expect(page.locator("#models li").first).to_be_visible()
        assert is_in_sight(page, "#welcome-news")
        page.keyboard.press("Escape")
        page.set_viewport_size(LAPTOP)

        page.press("#game-ricorda", "Enter")
        page.press("#begin", "Enter")
        tap(page, "no")
        toast_bottom = page.evaluate("picked.hidden = false, picked.getBoundingClientRect().bottom")
        assert 0 < toast_bottom <= page.locator("#captions").bounding_box()["y"]
        write(page, "cambiamo gioco")
        expect(page.locator("#set-up")).to_be_focused()
        page.press("#bedtime", "Enter")
        expect(page.locator("#moves:focus-within")).to_be_visible()

        page.press("#quit", "Enter")
        page.locator("#sure .agree").press("Enter")
        expect(page.locator("#connection")).to_contain_text("A presto")
        assert (page.is_visible("#turn"), page.is_visible("#troubles"), page.errors) == (False, False, [])


def test_a_therapist_who_has_opened_the_games_gets_the_studio(chromium):
    with running_app("--mute") as app:
        open_page(chromium, app.url, LAPTOP).click("#who-therapist")
        studio = open_page(chromium, app.until("web")["url"], LAPTOP)
        expect(studio.locator("#troubles")).to_contain_text("mi serve un modello")
        studio.get_by_role("button", name="Scegli che cosa scaricare").click()
        expect(studio.locator("#plan-small")).to_contain_text("50 MB")
        assert violations(studio) == []
        studio.click("#other-language")
        studio.on("dialog", lambda question: question.accept())
        studio.get_by_role("button", name="Quit").click()
        expect(studio.locator("main")).to_contain_text("everything is saved")
        assert (app.process.wait(10), studio.errors) == (0, [])


def test_a_family_finds_its_homework_from_the_games(chromium):
    with running_app("--mute") as app:
        page = past_the_welcome(chromium, app)
        expect(page.get_by_role("button", name="Compiti di logopedia")).to_have_count(0)
        page.get_by_role("button", name="Impostazioni").click()
        page.get_by_role("button", name="Compiti di logopedia").click()
        home = open_page(chromium, app.until("web")["url"], LAPTOP)
        home.locator("[type=file]").set_input_files(Path(__file__).parents[1] / "stored/homework/homework.age")
        home.get_by_label("Le parole che aprono").fill("gatto luna perché")
        home.get_by_role("button", name="Apri i compiti").click()
        expect(home.get_by_role("heading", name="Leo")).to_be_visible()
    with running_app("--mute") as app:
        open_page(chromium, app.url, LAPTOP).get_by_role("button", name="Compiti di logopedia").click()
        expect(open_page(chromium, app.until("web")["url"], LAPTOP).get_by_role("heading", name="Leo")).to_be_visible()


def test_faults_appear_on_the_page_and_the_report_holds_no_words(chromium, monkeypatch, home, tmp_path):
    home.mkdir()
    settings_file().write_text("rate = 'svelto'")
    crash = "import companion.games.kit.retelling.verdicts as v; v.Verdicts.decide = lambda *words: 1 / int(str(words))"
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:9")  # nothing listens there
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:9")
    with running_app(before=crash) as app:
        page = open_page(chromium, app.url, LAPTOP)
        for told in ("impostazioni hanno un valore", "altoparlante", "Che cosa faccio?"):
            expect(page.locator("#troubles")).to_contain_text(told)
        assert violations(page) == []
        page.get_by_role("button", name="Riparti dalle impostazioni").click()
        expect(page.locator("#troubles")).not_to_contain_text("impostazioni hanno un valore")
        assert [path.read_text() for path in home.glob("settings-damaged-*")] == ["rate = 'svelto'"]
        call(app, "upkeep/download", plan="small")
        expect(page.locator("#troubles")).to_contain_text("collegato a internet")
        assert (Store().wish(model_for("vosk", "it")), Store().wish(model_for("parakeet", "it"))) == (True, False)

        begin(page, "ricorda", "Ermenegilda,Luca")
        write(page, "Un divano segretissimo russava forte")
        app.until("say", "qualcosa è andato storto")
        tap(page, "retry")
        expect(page.locator("#games button").first).to_be_visible()
        page.click("#open-settings")
        page.click("#to-upkeep [data-step=help]")
        page.wait_for_timeout(700)
        report = Path(saved_by(page, "#save-report").path()).read_text(encoding="utf-8")
    assert "ValueError" in report and "ValueError" in log_file().read_text(encoding="utf-8")
    assert [word for word in ("segretissimo", "Ermenegilda", "Niccolò", f"{Path.home()}/") if word in report] == []


def test_a_deck_is_added_printed_remembered_and_deleted(chromium, tmp_path):
    (folder := tmp_path / "chiavetta").mkdir()
    rows = [f"bestia {letter};blu;" for letter in "abcdef"] + ["nonna;verde;foto/Nonna.PNG"]
    (folder / "Bestie è.csv").write_bytes("\r\n".join(["nome;colore;immagine", *rows]).encode("cp1252"))
    (folder / "foto").mkdir()
    for name in ("nonna", "privata"):
        Image.new("RGB", (40, 40), "red").save(folder / "foto" / f"{name}.png")
    with running_app("--mute") as app:
        page = past_the_welcome(chromium, app)
        page.click("#open-decks")
        template = saved_by(page, "#deck-template")
        assert Path(template.path()).read_bytes().startswith(b"\xef\xbb\xbf")
        choose_files(page, "#add-deck", folder / "Bestie è.csv")
        expect(page.locator("#deck-news")).to_contain_text("Riga 8: non trovo l'immagine")
        choose_files(page, "#add-deck-folder", folder)
        expect(page.locator("#deck-news")).to_contain_text("Ho aggiunto «Bestie è»")
        assert violations(page) == []
        sheets = saved_by(page, "#deck-list li:last-child button:has-text('stampare')")
        assert (sheets.suggested_filename, "data:image/png" in Path(sheets.path()).read_text("utf-8")) == (
            "Bestie è.html",
            True,
        )
    shutil.rmtree(folder)
    assert [path.name for path in (tmp_path / "casa di Niccolò").rglob("*.png")] == ["nonna.png"]
    with running_app("--mute") as app:
        page = open_page(chromium, app.url, LAPTOP)
        expect(page.locator("#open-decks")).to_contain_text("Bestie è")
        page.click("#open-decks")
        page.get_by_role("button", name="Elimina").click()
        page.locator("#sure .agree").press("Enter")
        expect(page.locator("#open-decks")).to_contain_text("quello del Cantastorie")
    assert load_household().decks == {"it": ""}


def test_a_model_saved_on_one_computer_is_what_another_adopts(tmp_path):
    (folder := Store().root / "vosk-model-small-it-0.22" / "am").mkdir(parents=True)
    (folder / "final.mdl").write_text("weights")
    with running_app("--mute") as app:
        archive = call(app, "upkeep/copy", name="vosk").content
        batch = call(app, "upkeep/batch", bytes=1).json()["batch"]
        assert call(app, f"upkeep/upload?batch={batch}&name=../../settings.toml").status_code == 422
        assert "GB" in call(app, "upkeep/batch", bytes=10**11).json()["error"]
    assert zipfile.ZipFile(io.BytesIO(archive)).read("vosk-model-small-it-0.22/am/final.mdl") == b"weights"
    (tmp_path / "copy.zip").write_bytes(archive)
    assert Store(tmp_path / "other").adopt(tmp_path / "copy.zip", [model_for("vosk", "it")]).engine == "vosk"
