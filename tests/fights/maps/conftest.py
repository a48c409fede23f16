import pytest


async def lay_out(fight, rules="chart", **squares):
    """Ash is up with a sword, then come Bryn and an Orc, on an open map. Every die shows 12."""
    await fight.start(rules)
    await fight.ash.join(initiative=20, actions=4, hp=50, damage=5)
    await fight.bryn.join(initiative=15, actions=4, hp=50, damage=5)
    await fight.add("Orc", initiative=10, actions=4, hp=50, damage=5, react="never")
    await fight.gm.run("map new", width=20, height=10)
    await place(fight, **{"Ash": "A1", "Bryn": "A10", "Orc": "C1"} | squares)
    await fight.begin()
    fight.dice.always(12)
    return fight


async def place(fight, **squares):
    for who, square in squares.items():
        await fight.gm.run("map place", who=who, square=square)


async def hurt(fight):
    """The names of those who have lost hit points."""
    return [one["name"] for one in (await fight.report())["combatants"] if one["hp"] < 50]


def description(message, label):
    menu, value = message.options[label]
    return next(option["description"] for option in menu["options"] if option["value"] == value)


@pytest.fixture
async def field(fight):
    return await lay_out(fight)
