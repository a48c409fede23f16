"""An invented monster, pasted and then played through the real commands."""

from tests.fights.previews.steps import paste

WYRM = """Salt Wyrm
AC 15
HP 90
Damage Immunities slashing from nonmagical attacks
Burrower. The wyrm leaves a *narrow* tunnel.
Actions
Multiattack. The wyrm makes one Snap attack and two Coil attacks.
Snap. Melee Attack Roll: +6, reach 10 ft. Hit: 5 Piercing damage. Constitution Saving Throw: DC 13. \
Failure: 8 Poison damage. Success: Half damage.
Coil. Melee Attack Roll: +6, reach 5 ft. Hit: 3 Bludgeoning damage. If the target is a Large or smaller \
creature, it has the Grappled condition (escape DC 14).
Salt Breath (Recharge 6). Dexterity Saving Throw: DC 14, each creature in a 30-foot Cone. Failure: 20 Acid \
damage.
"""


async def test_the_preview_names_the_notes_once_and_then_what_changes_in_them(fight):
    preview = await paste(fight.gm, WYRM, npc=True)
    assert "kept in 2 notes: Burrower and Coil" in preview.text
    assert "tunnel" not in preview.text
    await fight.gm.press("Save")
    assert "changed notes: Burrower" in (await paste(fight.gm, WYRM.replace("narrow", "wide"), npc=True)).text


async def test_it_plays_as_written(fight):
    await paste(fight.gm, WYRM, npc=True)
    await fight.gm.press("Save")
    await fight.start("d20")
    await fight.add("Post", hp=60, actions=0, initiative=1)
    await fight.add("Wyrm", sheet="Salt Wyrm", initiative=20)
    await fight.begin()
    fight.dice.load(2)
    assert (
        "**8 damage** to **Post** (8 poison)" in (await fight.gm.attack("Post", weapon="Snap", roll=15)).text
    )
    assert "only 1 attack a round" in await fight.gm.refused("attack", target="Post", weapon="Snap")
    assert "costs 3 actions" in await fight.gm.refused("cast", power="Salt Breath", target="Post")
    assert "grappled" in (await fight.gm.attack("Post", weapon="Coil", roll=15)).text
    assert "Large or smaller" in (await fight.gm.press("Notes")).text
