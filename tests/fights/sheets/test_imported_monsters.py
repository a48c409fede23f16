"""Invented monsters, pasted and then played through the real commands."""

import pytest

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
    assert "note: Burrower" in preview.text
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
        "**Post** takes **8 damage** (8 poison)"
        in (await fight.gm.attack("Post", weapon="Snap", roll=15)).text
    )
    assert "only 1 attack a round" in await fight.gm.refused("attack", target="Post", weapon="Snap")
    assert "costs 3 actions" in await fight.gm.refused("cast", power="Salt Breath", target="Post")
    assert "grappled" in (await fight.gm.attack("Post", weapon="Coil", roll=15)).text
    assert "tunnel" in (await fight.gm.press("Notes")).text


HIT = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 5 piercing damage"


async def meet(fight, *actions, **post):
    """Start a round in which a monster with these actions is first, against a post that never acts."""
    await paste(fight.gm, "\n".join(["Newt\nAC 12\nHP 20\nActions", *actions]), npc=True)
    await fight.gm.press("Save")
    await fight.start("d20")
    await fight.add("Post", hp=60, actions=0, initiative=1, side="ally")
    if post:
        await fight.gm.run("traits", who="Post", **post)
    await fight.add("Newt", sheet="Newt", initiative=20)
    await fight.begin()


async def test_it_keeps_to_one_alternative_of_its_multiattack(fight):
    multiattack = "Multiattack. The newt makes three Nip attacks or two Fin attacks."
    await meet(fight, multiattack, f"Nip. {HIT}.", f"Fin. {HIT}.")
    await fight.gm.attack("Post", weapon="Fin", roll=15)
    assert "Choose from: Fin" in await fight.gm.refused("attack", target="Post", weapon="Nip")
    await fight.gm.attack("Post", weapon="Fin", roll=15)
    assert "all its attacks" in await fight.gm.refused("attack", target="Post", weapon="Fin")


@pytest.mark.parametrize(
    ("creature", "held"), [("Small humanoid (elf)", True), ("none", True), ("large beast", False)]
)
async def test_a_grapple_takes_only_targets_of_its_size(fight, creature, held):
    grab = f"Nip. {HIT}. If the target is Medium or smaller, it is grappled (escape DC 12)."
    await meet(fight, grab, creature=creature)
    text = (await fight.gm.attack("Post", roll=15)).text
    assert ("grappled" in text, "only on a target that is medium or smaller" in text) == (held, not held)


async def test_an_attack_for_the_prone_waits_for_them_to_fall(fight):
    await meet(fight, f"Nip. {HIT}.", f"Stamp. {HIT.replace('one target', 'one prone creature')}.")
    assert "only for a target that is prone" in await fight.gm.refused(
        "attack", target="Post", weapon="Stamp"
    )
    await fight.gm.run("effect add", who="Post", name="Down", condition="prone")
    assert "5 damage" in (await fight.gm.attack("Post", weapon="Stamp", roll=15)).text
    await fight.gm.run("effect remove", who="Post", name="Down")
    assert "with Nip" in (await fight.gm.attack("Post", roll=15)).text


async def test_a_swarm_bites_less_once_it_is_badly_hurt(fight):
    await meet(fight, f"Nip. {HIT}, or 2 piercing damage if the newt has half of its hit points or fewer.")
    assert "5 damage" in (await fight.gm.attack("Post", roll=15)).text
    await fight.gm.run("damage", who="Newt", amount="10")
    assert "2 damage" in (await fight.gm.attack("Post", roll=15)).text
    await fight.gm.run("weapon add", who="Newt", name="Nip", damage=1)
    assert "1 damage" in (await fight.gm.attack("Post", roll=15)).text


async def test_whoever_resists_its_fear_is_not_asked_again(fight):
    roar = (
        "Roar. Each creature within 30 feet of the newt must succeed on a DC 12 Wisdom saving throw or be "
        "frightened for 1 minute. If a creature's saving throw is successful or the effect ends for it, "
        "the creature is immune to the newt's Roar for the next 24 hours."
    )
    await meet(fight, roar)
    fight.dice.load(18)
    await fight.gm.run("cast", power="Roar", target="Post")
    assert "already faced it" in (await fight.gm.run("cast", power="Roar", target="Post")).text


async def test_a_removed_weapon_leaves_the_multiattack(fight):
    multiattack = "Multiattack. The newt makes three Nip attacks or two Fin attacks."
    await meet(fight, multiattack, f"Nip. {HIT}.", f"Fin. {HIT}.")
    await fight.gm.run("weapon remove", who="Newt", name="Nip")
    assert "Multiattack: 2 × Fin\n" in (await fight.gm.run("init show")).text + "\n"


async def test_one_of_two_holds_ends_without_freeing_the_victim(fight):
    await meet(fight, f"Nip. {HIT}, and the target is grappled (escape DC 12).")
    await fight.add("Eft", sheet="Newt", initiative=19)
    for newt in ("Newt", "Eft"):
        await fight.gm.attack("Post", who=newt, roll=15)
    assert "another goes on, so they are still grappled" in (await fight.gm.run("init down", who="Eft")).text


async def test_on_auto_a_harmless_grab_goes_to_whoever_is_still_free(fight):
    grab = "Grab. Melee Weapon Attack: +20 to hit, one target. Hit: The target is grappled (escape DC 30)."
    await meet(
        fight, "Multiattack. The newt makes two Grab attacks and one Nip attack.", grab, f"Nip. {HIT}."
    )
    await fight.add("Pole", hp=60, actions=0, side="ally")
    fight.dice.load(10, 10, 10, 10)
    await fight.gm.run("init auto", who="Newt")
    assert [(await fight.combatant(x))["conditions"] for x in ("Post", "Pole")] == [["grappled"]] * 2


async def test_on_auto_a_breath_is_weighed_against_the_whole_multiattack(fight):
    await meet(
        fight,
        "Multiattack. The newt makes one Nip attack and two Fin attacks.",
        f"Nip. {HIT.replace('5 piercing', '15 piercing')}.",
        f"Fin. {HIT.replace('5 piercing', '1 piercing')}.",
        "Puff (Recharge 6). Dexterity Saving Throw: DC 21, each creature in a 5-foot Cone. "
        "Failure: 25 Cold damage.",
    )
    assert "Puff" in (await fight.gm.run("init auto", who="Newt")).text


async def test_its_bow_keeps_its_bonus_under_palladium_rules(fight):
    bow = "Bow. Ranged Weapon Attack: +4 to hit, range 20/60 ft., one target. Hit: 3 piercing damage."
    await paste(fight.gm, f"Newt\nAC 12\nHP 20\nActions\nNip. {HIT}.\n{bow}", npc=True)
    await fight.gm.press("Save")
    await fight.start("pool")
    await fight.add("Post", hp=60, actions=0, initiative=1, side="ally")
    await fight.add("Newt", sheet="Newt", initiative=20)
    await fight.begin()
    assert "**14**" in (await fight.gm.attack("Post", weapon="Bow", roll=10)).text
