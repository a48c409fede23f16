"""The real bot as a process of its own, over real HTTP and a websocket, against a Discord on loopback.

The `wire` fixture is a running `Wire`, `channel` is a channel on it, and `bot` is a bot with a fight begun.
Without the fixtures:

    async with Wire.running(folder) as wire:
        channel = wire.new_channel()                # in a new server, with a GM, Ash and Bryn
        bot = await wire.start(MELEEBOT_SEED="1")   # or script=Path("another_bot.py")
        await channel.gm.run("init start")          # returns as soon as the reply has arrived
        wire.rest.inject(Fault("PATCH", "/channels/*", status=503))
        await until(lambda: channel.boards)
        print(wire.rest.calls, wire.discord.delivered_at)
        await bot.stop()

Unlike in `tests.harness`, a refusal raises nothing: from outside it is just a private reply.

    wire.py              Wire: the stand-in for Discord on a free port, and the bots that it starts
    loopback/world.py    WireDiscord: simcord's servers, channels and messages, in real time
    loopback/rest.py     Rest: answers and records every call, and injects each Fault
    loopback/gateway.py  Gateway: sessions that can be dropped and resumed
    channel.py           WireChannel: one channel, its members and what it shows
    process.py           BotProcess: one run of the bot, its log and its signals
    launcher.py          points discord.py at loopback, then runs the bot
    offline.py           runs the commands that need no Discord
    bare_python.py       runs a command on a Python that has no certificates of its own
    disk.py              what the bot has stored, read from outside
    crash_soak.py        CrashSoak: a fight played through random kills
    waiting.py           until: waits for a condition
    conftest.py          the fixtures
"""
