import pytest


@pytest.fixture
def scene(fight):
    """Open a scene with Ash, a scout, and Bryn, a mage, who both come from sheets."""

    async def set_up(rules="chart"):
        body = {"hp": 30} if rules == "d20" else {"hp": 30, "sdc": 40}
        await fight.ash.run("sheet create", name="Ash", damage=5, **body)
        await fight.ash.run("skill set", skills="Prowl 55%, Swim 95%, Perception +3")
        await fight.bryn.run("sheet create", name="Bryn", **body)
        await fight.bryn.run("resource set", name="P.P.E.", maximum="60")
        await fight.bryn.run("power add", name="Ward", cost="10 ppe", armor="Ward 20", duration="10 minutes")
        await fight.bryn.run("power add", name="Mend", cost="5 ppe", heal="6", actions=3)
        await fight.gm.run("party start", rules=rules)
        for player in (fight.ash, fight.bryn):
            await player.press("Join", fight.board)
        return fight

    return set_up
