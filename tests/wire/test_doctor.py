"""`meleebot doctor` as a process, against the loopback server."""

from tests.wire.loopback.rest import TOKEN, Fault

SYNC = ("PUT", "/applications/*/commands")


def lines(report):
    """The verdict and the text of each line, by its subject."""
    found = {}
    for line in report.splitlines():
        if not line.startswith("meleebot: "):
            verdict, rest = line.split(maxsplit=1)
            assert verdict in ("ok", "note", "FAULT"), report
            subject, text = rest.split(": ", 1)
            found[subject] = f"{verdict} {text}"
    return found


async def test_before_the_first_start_it_creates_and_registers_nothing(wire):
    wire.discord.application = {"bot_public": False, "integration_types_config": {"0": {}, "1": {}}}
    code, report = await wire.doctor()
    found = lines(report)
    assert code == 0, report
    assert found["Database"].startswith("note There is none yet")
    assert found["Commands"].startswith("note None is registered")
    assert "untick User Install" in found["Installs"]
    assert "Only the application's owner" in found["Invite"]
    assert not list(wire.folder.iterdir())
    assert {call.method for call in wire.rest.calls} == {"GET"}
    assert wire.gateway.logins == 0


async def test_beside_a_running_bot_all_is_well_and_play_goes_on(wire, channel, bot):
    wire.rest.calls.clear()
    code, report = await wire.doctor(MELEEBOT_LOG_LEVEL="DEBUG")
    found = lines(report)
    assert code == 0, report
    assert list(found) == [
        "Settings",
        "Database",
        "Bot",
        "Token",
        "Endpoint",
        "Installs",
        "Commands",
        "Invite",
    ]
    assert all(text.startswith("ok ") for text in found.values()), report
    assert found["Invite"].split()[-1] in bot.log
    assert TOKEN not in report
    assert {call.method for call in wire.rest.calls} == {"GET"}
    await channel.bryn.press("Pass")
    assert (await channel.report())["up"] == "Ash"


async def test_each_fault_of_the_application_comes_with_its_mend(wire):
    assert await (await wire.start()).stop() == 0
    (sync,) = wire.rest.matching(*SYNC)
    commands = {command["name"]: command for command in sync.body}
    commands["heal"]["name"] = "mend"
    commands["init"]["options"].pop()
    commands["roll"]["integration_types"] = [0, 1]
    wire.discord.answer("PUT", sync.path, json=list(commands.values()), params={}, files=[])
    wire.discord.application = {
        "interactions_endpoint_url": "https://old.invalid/interactions",
        "integration_types_config": {"1": {}},
        "bot_require_code_grant": True,
        "approximate_guild_count": 5_200,
    }
    before = {file: file.read_bytes() for file in wire.folder.iterdir()}
    code, report = await wire.doctor()
    found = lines(report)
    assert code == 1
    assert "5 faults" in report
    assert "Empty Interactions Endpoint URL" in found["Endpoint"]
    assert "tick Guild Install" in found["Installs"]
    assert "MELEEBOT_SHARDS to 3" in found["Shards"]
    assert "Turn off Requires OAuth2 Code Grant" in found["Invite"]
    assert found["Commands"].startswith(
        "FAULT Missing: /heal. Not this release's: /mend. With other options: /init. "
        "Offered to user installs: /roll. Restart the bot"
    )
    assert {file: file.read_bytes() for file in wire.folder.iterdir()} == before


async def test_a_rejected_token_is_tried_once_and_never_shown(wire):
    code, report = await wire.doctor(DISCORD_TOKEN="revoked.token")
    assert code == 1
    assert "Reset it on the Bot page" in lines(report)["Token"]
    assert "revoked.token" not in report
    assert [call.status for call in wire.rest.calls] == [401]


async def test_an_outage_is_not_blamed_on_the_token(wire):
    wire.rest.inject(Fault("GET", "/users/@me", status=503))
    code, report = await wire.doctor()
    assert code == 1
    assert "Try again later" in lines(report)["Discord"]
