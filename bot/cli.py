"""The `meleebot` command. Each subcommand imports only what it needs, so the health check stays light."""

import argparse
import asyncio
import gc
import logging
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from bot.combat.rulebook import DEFAULT, RULE_SETS
from bot.hosting.doctor import Finding
from bot.hosting.doctor.machine import check_machine
from bot.hosting.heartbeat import health_problem
from bot.hosting.logs import start_logging
from bot.settings import Settings, SettingsError, load_settings, token_problem
from bot.store.file.backup import BackupError, back_up
from bot.store.file.opening import StartupError
from bot.store.file.restore import RestoreError, restore

log = logging.getLogger(__name__)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a subcommand, and return the exit code."""
    options = _parser().parse_args(arguments)
    try:
        problem: str | None = options.command(options)
    except (SettingsError, StartupError, BackupError, RestoreError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        return 130
    if problem:
        print(f"meleebot: {problem}", file=sys.stderr)
    return 1 if problem else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="meleebot", description="Tabletop combat for Discord.")
    commands = parser.add_subparsers(required=True, metavar="{setup,run,demo,backup,restore,health,doctor}")

    setup = commands.add_parser("setup", help="ask for a bot token, save it, and print the invite link")
    setup.set_defaults(command=_setup)

    run = commands.add_parser("run", help="connect to Discord, with settings from the environment or .env")
    run.set_defaults(command=_run)

    demo = commands.add_parser("demo", help="play on a simulated server, without a token")
    demo.add_argument("--rules", choices=list(RULE_SETS), default=DEFAULT, help="default: %(default)s")
    demo.add_argument("--text", action="store_true", help="print a whole fight here and exit")
    demo.add_argument("--map", action="store_true", help="fight on a battle map")
    demo.add_argument("--mecha", action="store_true", help="pilot transforming machines, with missiles")
    demo.add_argument(
        "--scene", action="store_true", help="start between fights, with skills, casting and rest"
    )
    demo.add_argument("--port", type=_port, metavar="N", help="default: any free port")
    demo.set_defaults(command=_demo)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=_file, metavar="FILE")
    backup.set_defaults(command=_backup)

    restoring = commands.add_parser("restore", help="put a backup in place, and keep what it replaces")
    restoring.add_argument("file", type=_file, metavar="FILE")
    restoring.set_defaults(command=_restore)

    health = commands.add_parser("health", help="exit with 0 only if the bot is connected to Discord")
    health.set_defaults(command=_health)

    doctor = commands.add_parser("doctor", help="check the set-up, and say how to mend each fault")
    doctor.set_defaults(command=_doctor)
    return parser


def _file(text: str) -> Path:
    try:
        return Path(text).expanduser()  # Windows shells don't expand ~
    except RuntimeError:
        raise argparse.ArgumentTypeError(f"{text} starts with an unknown home folder") from None


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65_535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _setup(_: argparse.Namespace) -> str | None:
    from bot.hosting.setup import ask_for_token, set_up
    from bot.table.interactions import INVITE_PERMISSIONS

    settings = load_settings()
    token = ask_for_token(settings.token)
    start_logging(replace(settings, token=token, log_level="ERROR"))  # discord.py would warn about voice
    try:
        return asyncio.run(set_up(token, settings.token, INVITE_PERMISSIONS))
    except SettingsError:
        raise
    except Exception:
        log.exception("The set-up failed")  # logged rather than raised, so that tokens are filtered out
        return "An unexpected error stopped the set-up. The log above has the details."


def _run(_: argparse.Namespace) -> str | None:
    settings = load_settings()
    if problem := token_problem(settings.token):
        return problem
    start_logging(settings)

    from bot.app import create_bot
    from bot.hosting.service import explain_error, serve, system_connector

    # Under load, the default garbage collector spends a tenth of a core rescanning modules and open requests.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        asyncio.run(serve(settings, lambda settings: create_bot(settings, system_connector())))
    except Exception as error:
        if cause := explain_error(error):
            return cause
        log.exception("The bot stopped")  # logged rather than raised, so that tokens are filtered out
        return "An unexpected error stopped the bot. The log above has the details."
    return None


def _demo(options: argparse.Namespace) -> str | None:
    if options.mecha and not RULE_SETS[options.rules].game.damage_capacity:
        return f"{options.rules} has no suits or missiles. Leave out --mecha, or choose other --rules."
    if options.scene and (options.text or options.map):
        return "A scene is played in the browser, and has no map. Leave out --text and --map."
    if find_spec("simcord") is None:
        return 'The demo needs its extra packages. In the project\'s folder, run: pip install ".[demo]"'

    from bot.demo.run import run_demo

    run_demo(
        options.rules,
        text=options.text,
        with_map=options.map,
        port=options.port,
        mecha=options.mecha,
        scene=options.scene,
    )
    return None


def _backup(options: argparse.Namespace) -> None:
    database = load_settings().database
    back_up(database, options.file)
    print(f"Copied {database} to {options.file}.")


def _restore(options: argparse.Namespace) -> None:
    database = load_settings().database
    kept = restore(database, options.file)
    print(f"Restored {Path(database).resolve()} from {options.file}.")
    if kept:
        print(f"What it replaced is in {kept}. Delete that folder once the restored bot works.")


def _health(_: argparse.Namespace) -> str | None:
    if problem := health_problem(load_settings().database):
        return problem
    print("The bot is connected to Discord.")
    return None


def _doctor(_: argparse.Namespace) -> str | None:
    faults = 0
    for finding in _run_checks():
        print(finding, flush=True)
        faults += finding.verdict == "FAULT"
    return f"{faults} {'fault' if faults == 1 else 'faults'} to mend." if faults else None


def _run_checks() -> Iterator[Finding]:
    """Run the `doctor` command's checks in order, stopping at a fault that makes later ones impossible."""
    try:
        settings = load_settings()
    except SettingsError as error:
        yield Finding("FAULT", "Settings", f"{error} The other checks need that mended first.")
        return
    yield from check_machine(settings)
    if problem := token_problem(settings.token):
        yield Finding("FAULT", "Token", f"{problem} Discord wasn't asked anything.")
        return
    start_logging(replace(settings, log_level="ERROR"))  # discord.py's warnings would repeat the findings
    try:
        yield from asyncio.run(_check_discord(settings))
    except Exception:
        log.exception("The check failed")  # logged rather than raised, so that tokens are filtered out
        yield Finding("FAULT", "Discord", "An unexpected error stopped the check. The log has the details.")


async def _check_discord(settings: Settings) -> list[Finding]:
    from bot.app import create_bot
    from bot.hosting.doctor.application import check_application
    from bot.table.interactions import INVITE_PERMISSIONS

    async with create_bot(settings) as bot:  # never logged in: it only lists this release's commands
        vars(bot).update(table=None, members=None)  # the cogs need these to load, but use them only in play
        await bot.add_cogs()
        commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    return await check_application(settings, commands, INVITE_PERMISSIONS)
