"""A fight goes on after its GM has deleted their data, and nothing brings a deleted id back."""

import sqlite3
from contextlib import closing

from tests.fights.sheets.test_privacy import dump, forget


async def test_a_gm_is_warned_which_fights_they_run(fight):
    tavern, ended = fight.other_channel(), fight.other_channel()
    for each in (fight, tavern, ended):
        await each.spar()
    await ended.gm.run("init end")
    warning = (await fight.gm.run("privacy delete")).text
    assert f"2 open fights: <#{fight.channel.id}>, <#{tavern.channel.id}>." in warning
    assert "/init gm" in warning
    assert "You are the GM" not in (await fight.ash.run("privacy delete")).text
    assert "no GM in 2 open fights" in (await fight.gm.press("Delete")).text


async def test_its_players_give_the_orders_but_see_no_secrets(fight):
    await fight.spar()
    await fight.add("Lurker", hidden=True, initiative=1)
    await forget(fight.gm)
    await fight.restart()
    assert "Only the GM" in await fight.bystander.refused("init end")
    assert "Only the GM" in await fight.gm.refused("init end")
    await fight.ash.run("init add", name="Rat")
    await fight.ash.run("undo", steps=1)
    for command in ("init export", "init log"):
        (file,) = (await fight.ash.run(command)).messages[0].files.values()
        assert b"Lurker" not in file
    await fight.bryn.run("init end")
    assert (await fight.report())["ended"]


async def test_a_player_never_saves_the_servers_default(fight):
    await fight.spar()
    await forget(fight.gm)
    await fight.ash.run("rules set", borrow=True)
    assert "Manage Server" in await fight.ash.refused("rules set", borrow=True, save=True)
    assert 'INSERT INTO "server_rules"' not in dump(fight)
    await fight.manager.run("rules set", borrow=True, save=True)


async def test_a_new_gm_ends_the_players_rights(fight):
    await fight.spar()
    await forget(fight.gm)
    await fight.ash.run("init gm", member=fight.bystander)
    assert "Only the GM" in await fight.ash.refused("init end")
    await fight.restart()
    await fight.bystander.run("init end")


async def test_the_gms_prompts_go_to_a_player(fight):
    await fight.start()
    await fight.ash.join(initiative=5)
    await fight.bryn.join(initiative=19)
    await fight.add("Troll", initiative=20)
    await fight.add("Ogre", initiative=18)
    await fight.begin()
    await forget(fight.gm)
    assert fight.pings == ["Ash"]
    await fight.ash.press("Pass")
    await fight.bryn.press("Pass")
    assert (await fight.up(), fight.pings) == ("Ogre", ["Ash"])
    await forget(fight.ash)
    assert fight.pings == ["Bryn"]


async def test_a_refusal_stores_nobodys_id(fight):
    await fight.spar()
    await forget(fight.ash)
    await fight.refused(fight.ash.press("Pass"))
    for command in ("init next", "undo", "init start"):
        await fight.ash.refused(command)
    await fight.ash.refused("init join", name="Bryn")
    await fight.gm.refused("init add", name="Bryn", player=fight.ash)
    await fight.gm.refused("init edit", who="Nobody", player=fight.bystander)
    await fight.bryn.press("Pass")
    assert str(fight.ash.id) not in dump(fight)
    assert str(fight.bystander.id) not in dump(fight)
    assert "Nothing." in (await fight.ash.run("privacy show")).text
    await fight.ash.join("Wren")
    await fight.gm.run("init add", name="Pip", player=fight.bystander)
    await fight.restart()
    await fight.ash.run("init remove", who="Wren")
    await fight.bystander.run("init remove", who="Pip")


async def test_a_newcomer_in_two_channels_at_once_gets_one_seat(fight):
    tavern = fight.other_channel()
    for each in (fight, tavern):
        await each.start()
    await fight.at_once(fight.ash.join(), tavern.ash.join())
    await fight.restart()
    for each in (fight, tavern):
        await each.ash.run("init remove", who="Ash")


async def test_a_backup_in_progress_only_delays_the_scrubbing(fight):
    def on_disk():
        return any(b"Quillfeather" in file.read_bytes() for file in files)

    await fight.ash.run("sheet create", name="Quillfeather")
    files = [fight.world.database, fight.world.database.with_suffix(".db-wal")]
    with closing(sqlite3.connect(fight.world.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM sheets").fetchall()
        await forget(fight.ash)
        await fight.env.advance_time(25)
        backup.rollback()
        assert on_disk()
        await fight.env.advance_time(10)
        assert not on_disk()
