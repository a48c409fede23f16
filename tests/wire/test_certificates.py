"""`meleebot run` and `doctor` over TLS, against a loopback server with an authority of its own."""

import ssl
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
import trustme

from tests.wire.launcher import HOST
from tests.wire.wire import Wire

AUTHORITY = trustme.CA()
BARE_PYTHON = Path(__file__).with_name("bare_python.py")

needs_a_store_of_its_own = pytest.mark.skipif(
    sys.platform in ("darwin", "win32"), reason="a test can't add an authority to this system's store"
)


def secure_wire(folder, certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(tls)
    return Wire.running(folder, tls)


@pytest.fixture
def store():
    with AUTHORITY.cert_pem.tempfile() as path:
        yield path


@needs_a_store_of_its_own
async def test_the_bot_plays_over_tls(tmp_path, store):
    async with secure_wire(tmp_path, AUTHORITY.issue_cert(HOST)) as wire:
        channel = wire.new_channel()
        await wire.start(SSL_CERT_FILE=store)
        await channel.spar()
        assert (await channel.report())["up"] == "Bryn"


@needs_a_store_of_its_own
async def test_a_python_without_certificates_uses_the_systems(tmp_path, store):
    async with secure_wire(tmp_path, AUTHORITY.issue_cert(HOST)) as wire:
        doctor = await wire.launch(BARE_PYTHON, COMMAND="doctor", SYSTEM_STORE=store)
        assert await doctor.exit_code() == 0, doctor.log
        channel = wire.new_channel()
        await wire.start(BARE_PYTHON, COMMAND="run", SYSTEM_STORE=store)
        await channel.spar()
        assert (await channel.report())["up"] == "Bryn"


@pytest.mark.parametrize(
    "certificate",
    [
        trustme.CA().issue_cert(HOST),
        AUTHORITY.issue_cert("another.invalid"),
        AUTHORITY.issue_cert(HOST, not_after=datetime(2020, 1, 1, tzinfo=UTC)),
    ],
    ids=["unknown authority", "another name", "expired"],
)
async def test_a_bad_certificate_is_named_and_never_gets_the_token(tmp_path, store, certificate):
    async with secure_wire(tmp_path, certificate) as wire:
        bot = await wire.launch(SSL_CERT_FILE=store)
        bare_bot = await wire.launch(
            BARE_PYTHON, COMMAND="run", SYSTEM_STORE=store, MELEEBOT_DATABASE="second.db"
        )
        endings = [(await process.exit_code(), process.log) for process in (bot, bare_bot)]
        endings.append(await wire.doctor(SSL_CERT_FILE=store))
    for code, said in endings:
        assert code == 1
        assert "Discord's certificate can't be verified" in said
        assert "certificate" in said.partition("The check said: ")[2].lower()
        assert "network" not in said
        assert "Traceback" not in said
    assert wire.rest.calls == []
