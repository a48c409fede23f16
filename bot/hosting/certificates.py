"""Connections to Discord that trust the certificates that the operating system trusts."""

import ssl
import sys

import aiohttp
import truststore

# Python's own check reads OpenSSL's store, which is the system's everywhere but on these two. Where it is,
# truststore would read the whole store again for each new connection, and hold up every fight meanwhile.
_NEEDS_TRUSTSTORE = sys.platform in ("darwin", "win32")


def system_connector() -> aiohttp.TCPConnector:
    """A pool for one client's requests and websockets. It needs a running event loop."""
    check = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if _NEEDS_TRUSTSTORE else True
    return aiohttp.TCPConnector(limit=0, ssl=check)  # no limit, as in the pool that discord.py would make
