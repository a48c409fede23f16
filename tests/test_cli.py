"""The command line, as far as it goes without a bot. Nothing here opens a connection."""

import os
import re
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.settings import Settings, SettingsError, load_settings
from bot.store.database import open_database
from tests.platforms import WINDOWS, needs_file_modes

EXAMPLE = Path(__file__).parent.parent / ".env.example"


@pytest.fixture(autouse=True)
def _empty_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("MELEEBOT_", "DISCORD_")):
            monkeypatch.delenv(name)


@pytest.fixture
def complaint(capsys):
    def run(*arguments):
        assert main(arguments) == 1
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_the_example_shows_the_defaults():
    Path(".env").write_text(re.sub("#(?=MELEEBOT_)", "", EXAMPLE.read_text()))
    assert load_settings() == Settings()


def test_the_environment_wins_over_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=sesame\nMELEEBOT_SHARDS=2\n", encoding="utf-8-sig")
    monkeypatch.setenv("MELEEBOT_SHARDS", "3")
    assert load_settings() == Settings(token="sesame", shards=3)
    assert "sesame" not in repr(load_settings())


def test_numbers_and_levels_are_read_as_people_type_them():
    Path(".env").write_text(
        "MELEEBOT_BOARD_INTERVAL=.5\nMELEEBOT_RETENTION_DAYS=090\nMELEEBOT_LOG_LEVEL=debug"
    )
    assert load_settings() == Settings(board_interval=0.5, retention_days=90, log_level="DEBUG")


def test_run_without_a_token(complaint):
    assert "DISCORD_TOKEN is not set" in complaint("run")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MELEEBOT_SHARDS", "0"),
        ("MELEEBOT_SHARDS", "1.5"),
        ("MELEEBOT_BOARD_INTERVAL", "nan"),
        ("MELEEBOT_RETENTION_DAYS", "a month"),
        ("MELEEBOT_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named(complaint, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert name in complaint("run")


def test_a_settings_file_in_another_encoding(complaint):
    Path(".env").write_text("MELEEBOT_SHARDS=2", encoding="utf-16")
    assert "UTF-8" in complaint("run")


async def test_backup(complaint):
    assert "no database" in complaint("backup", "copy.db")
    await (await open_database("meleebot.db")).close()
    assert "can't be written" in complaint("backup", "nowhere/copy.db")
    assert main(["backup", "copy.db"]) == 0
    await (await open_database("copy.db")).close()


def test_health_without_a_bot(complaint, tmp_path):
    assert "No bot is running" in complaint("health")
    assert not list(tmp_path.iterdir())


def test_the_demo_without_its_extra(complaint, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert "[demo]" in complaint("demo")


@pytest.mark.parametrize(
    "written",
    [
        r"C:\new\bots\a\table\files\v2\run.db",
        r'"C:\new\bots\a\table\files\v2\run.db"',
        r"'C:\new\bots\a\table\files\v2\run.db'",
        r'"C:\\new\\bots\\a\\table\\files\\v2\\run.db"',
    ],
)
def test_a_windows_path_is_read_however_it_is_quoted(written):
    Path(".env").write_text(f"MELEEBOT_DATABASE={written}\r\n")
    assert load_settings().database == r"C:\new\bots\a\table\files\v2\run.db"


def test_a_line_that_cannot_be_read_is_not_taken_for_unset():
    Path(".env").write_text('MELEEBOT_DATABASE="fights.db\n')
    with pytest.raises(SettingsError, match="MELEEBOT_DATABASE can't be read"):
        load_settings()


def test_a_folder_named_like_the_settings_file_is_ignored():
    Path(".env").mkdir()
    assert load_settings() == Settings()


async def test_a_tilde_is_the_home_folder_in_every_path(tmp_path, monkeypatch, capsys):
    home = tmp_path / "home"
    monkeypatch.setenv("USERPROFILE" if WINDOWS else "HOME", str(home))
    (tmp_path / ".env").write_text("MELEEBOT_DATABASE=~/fights.db")
    await (await open_database(load_settings().database)).close()
    assert main(["backup", "~/copy.db"]) == main(["restore", "~/copy.db"]) == 0
    (kept,) = home.glob("fights.db.replaced-*")
    assert str(kept) in capsys.readouterr().out
    assert not (tmp_path / "~").exists()


def test_a_database_in_a_folder_named_tilde_is_not_abandoned(monkeypatch):
    Path("~").mkdir()
    Path("~/fights.db").touch()
    monkeypatch.setenv("MELEEBOT_DATABASE", "~/fights.db")
    assert load_settings().database == "~/fights.db"


@pytest.mark.skipif(WINDOWS, reason="on Windows, Python makes up a home folder for any name")
def test_an_unknown_home_folder(complaint, monkeypatch):
    monkeypatch.setenv("MELEEBOT_DATABASE", "~no-such-user/fights.db")
    assert "unknown home folder" in complaint("run")


def test_restore_without_its_file(complaint, tmp_path):
    assert "no backup file" in complaint("restore", "copy.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("DISCORD_TOKEN", "", "FAULT Token: DISCORD_TOKEN is not set"),
        ("MELEEBOT_SHARDS", "0", "FAULT Settings: MELEEBOT_SHARDS must be"),
        ("MELEEBOT_DATABSE", "fights.db", "Did you mean MELEEBOT_DATABASE?"),
        ("MELEEBOT_SEED", "1", "note  Settings: MELEEBOT_SEED makes the dice predictable"),
        ("MELEEBOT_DATABASE", ":memory:", "FAULT Database: It is lost at every stop"),
        ("MELEEBOT_DATABASE", "notes.txt", "is corrupt or is not a database"),
        ("MELEEBOT_DATABASE", "notes.txt/fights.db", "notes.txt is not a folder"),
        pytest.param(
            "MELEEBOT_DATABASE",
            "x" * 300,
            "FAULT Database",
            marks=pytest.mark.skipif(WINDOWS, reason="Windows may report too long a path as a missing one"),
        ),
    ],
)
def test_the_doctor_without_a_token(monkeypatch, capsys, tmp_path, name, value, said):
    Path("notes.txt").write_text("shopping list\n" * 100)
    monkeypatch.setenv(name, value)
    assert main(["doctor"]) == 1
    assert said in capsys.readouterr().out
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


@needs_file_modes
async def test_the_doctor_names_the_files_that_everyone_can_read(capsys, tmp_path):
    await (await open_database("meleebot.db")).close()
    (tmp_path / ".env").touch()
    for name in (".env", "meleebot.db"):
        (tmp_path / name).chmod(0o644)
    main(["doctor"])
    assert f"chmod 600 {tmp_path / '.env'} {tmp_path / 'meleebot.db'}\n" in capsys.readouterr().out
