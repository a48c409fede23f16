"""Connections to Discord that trust the certificates that the operating system trusts."""

import ssl
import sys

import aiohttp
import truststore

# Python checks certificates against OpenSSL's store, which is the system's except on macOS and Windows.
# Elsewhere, truststore would reread the whole store for each new connection, delaying every fight.
_NEEDS_TRUSTSTORE = sys.platform in ("darwin", "win32")


def system_connector() -> aiohttp.TCPConnector:
    """Create a connection pool that trusts the system's certificates. An event loop must be running."""
    check = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if _NEEDS_TRUSTSTORE else True
    return aiohttp.TCPConnector(limit=0, ssl=check)  # no limit, as in the pool that discord.py would make
