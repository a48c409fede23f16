"""Runs `meleebot run`, `doctor`, `setup` or a script, with discord.py talking to loopback and nowhere else.

Usage: python -m tests.wire.launcher PORT [run | doctor | setup | SCRIPT]

With WIRE_TLS set in the environment, the port is taken to speak TLS.
"""

import os
import runpy
import sys
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState
from yarl import URL

HOST = "127.0.0.1"
_GUILD_WAIT = 0.05  # discord.py's own two seconds of waiting for more servers would be most of each test


def _stay_on_loopback(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        if host != HOST:
            raise PermissionError(f"The wire tier only connects to {HOST}, not to {host}")


def _redirect(port: str) -> None:
    sys.addaudithook(_stay_on_loopback)
    http, ws = ("https", "wss") if os.environ.get("WIRE_TLS") else ("http", "ws")
    discord.http.Route.BASE = f"{http}://{HOST}:{port}/api/v10"
    discord.Asset.BASE = f"{http}://{HOST}:{port}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"{ws}://{HOST}:{port}/gateway")
    set_up = ConnectionState.__init__
    ConnectionState.__init__ = lambda self, **options: set_up(
        self, guild_ready_timeout=_GUILD_WAIT, **options
    )


def main(port: str, target: str = "run") -> None:
    _redirect(port)
    if target in ("run", "doctor", "setup"):
        from bot import cli

        sys.exit(cli.main([target]))
    sys.argv = [target]
    runpy.run_path(target, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
