"""The real bot as a process of its own, over real HTTP and a websocket, against a Discord on loopback.

async with Wire.running(folder) as wire:
    arena = wire.new_arena()                        # a server with a channel, a GM, Ash and Bryn
    bot = await wire.start(MELEEBOT_SEED="1")       # or script=Path("another_bot.py")
    await arena.gm.run("init start")                # returns as soon as the reply has arrived
    wire.rest.inject(Fault("PATCH", "/channels/*", status=503))
    await until(lambda: arena.boards)
    print(wire.rest.calls, wire.discord.delivered_at)
    await bot.stop()

Unlike in `tests.harness`, a refusal raises nothing: from outside it is just a private reply.

wire.py       Wire: all of the below, listening on a free port
world.py      WireDiscord: simcord's servers, channels and messages, in real time
rest.py       Rest: answers and records every call, and injects faults
gateway.py    Gateway: sessions that can be dropped and resumed
process.py    BotProcess: one run of the bot, its log and its signals
launcher.py   points discord.py at loopback, then runs the bot
offline.py    runs the commands that need no Discord
arena.py      Arena: one channel, its members and what it shows
disk.py       what the bot has stored, read from outside
ordeal.py     Ordeal: a fight played through random kills
waiting.py    until
"""
