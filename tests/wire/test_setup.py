"""`meleebot setup` as a process, against the loopback server."""

import pytest

from tests.platforms import WINDOWS
from tests.wire.loopback.rest import TOKEN

pytestmark = pytest.mark.skipif(WINDOWS, reason="On Windows, getpass reads only from a console")

UNSUITED = {
    "description": "",
    "interactions_endpoint_url": "https://old.invalid/interactions",
    "integration_types_config": {"0": {}, "1": {}},
}
CHANGE = ("PATCH", "/applications/@me")


async def test_it_says_what_it_will_change_changes_it_and_is_safe_to_run_again(wire):
    wire.discord.application = dict(UNSUITED)
    code, said = await wire.set_up(f" {TOKEN} ", "")
    assert code == 0, said
    before, after = said.split("Go on?")
    assert all(
        x in before for x in ("developers/applications", "Save the token", "old.invalid", "not single users")
    )
    assert "https://discord.com/oauth2/authorize?client_id=" in after
    assert TOKEN not in said
    env = wire.folder / ".env"
    assert (list(wire.folder.iterdir()), env.read_text()) == ([env], f"DISCORD_TOKEN={TOKEN}\n")
    assert env.stat().st_mode & 0o777 == 0o600
    code, report = await wire.doctor(DISCORD_TOKEN="")
    assert (code, "User Install" in report) == (0, False), report

    code, said = await wire.set_up("")
    assert (code, "set up already" in said, "oauth2/authorize" in said) == (0, True, True)
    assert (len(wire.rest.matching(*CHANGE)), wire.gateway.logins) == (1, 0)


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        (("wrong.token", ""), "Discord rejected that token"),
        ((f"Bot {TOKEN}", ""), "isn't a token"),
        ((TOKEN, "n"), "Nothing was changed"),
        ((TOKEN,), "Nothing was changed"),
    ],
    ids=["wrong", "not alone", "declined", "unanswered"],
)
async def test_a_wrong_token_or_a_no_changes_nothing(wire, answers, told):
    wire.discord.application = dict(UNSUITED)
    (env := wire.folder / ".env").write_text("DISCORD_TOKEN=old.token\n")
    code, said = await wire.set_up(*answers)
    assert (code, told in said, answers[0] in said) == (1, True, False), said
    assert (env.read_text(), wire.rest.matching(*CHANGE)) == ("DISCORD_TOKEN=old.token\n", [])


async def test_a_new_token_keeps_the_other_settings_even_as_notepad_saves_them(wire):
    env = wire.folder / ".env"
    env.write_bytes("DISCORD_TOKEN=old.token\r\n# Mine\r\nMELEEBOT_SHARDS=2".encode("utf-8-sig"))
    env.chmod(0o644)
    code, said = await wire.set_up(TOKEN, "y")
    assert (code, "Replace the token" in said) == (0, True), said
    assert env.read_text().splitlines() == [f"DISCORD_TOKEN={TOKEN}", "# Mine", "MELEEBOT_SHARDS=2"]
    assert env.stat().st_mode & 0o777 == 0o600


async def test_it_names_what_only_the_host_can_mend(wire):
    wire.discord.application = {"bot_require_code_grant": True}
    _, said = await wire.set_up(TOKEN, "", DISCORD_TOKEN="another.token")
    assert "turn off Requires OAuth2 Code Grant" in said
    assert "Unset DISCORD_TOKEN in your environment" in said


async def test_an_env_that_is_a_folder_is_refused_before_discord_is_changed(wire):
    wire.discord.application = dict(UNSUITED)
    (wire.folder / ".env").mkdir()
    code, said = await wire.set_up(TOKEN, "")
    assert (code, "can't be written" in said, wire.rest.matching(*CHANGE)) == (1, True, [])
