"""A player takes back one step at a time."""


async def test_a_player_cannot_undo_two_steps_at_once(fight):
    await fight.spar()
    await fight.bryn.run("damage", amount=3)
    await fight.bryn.run("damage", amount=4)
    assert "Ask the GM" in await fight.bryn.refused("undo", steps=2)
    await fight.bryn.run("undo", steps=1)
    assert (await fight.combatant("Bryn"))["hp"] == 27


async def test_a_player_cannot_reach_past_or_through_someone_elses_step(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    await fight.ash.press("Pass")
    for player in (fight.ash, fight.bryn):
        assert "Ask the GM" in await player.refused("undo", steps=2)


async def test_a_player_cannot_undo_a_roll_that_they_entered(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12)
    assert "only the GM" in await fight.bryn.refused("undo")
