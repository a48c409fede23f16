"""The pages of /help."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

import discord

from bot.views.ui.controls import Control
from bot.views.ui.post import Post

Topic = Literal[
    "start", "turns", "attacks", "armor", "crowds", "powers", "saves", "guns", "suits", "rules", "sheets",
    "maps", "scenes", "auto", "mistakes", "privacy",
]  # fmt: skip

_COMMAND = re.compile(r"`/([^`]+)`")


class _Page(NamedTuple):
    title: str
    text: str


_START = """\
**If you are the GM**
1. `/init start` opens a fight in this channel. For D&D, use `/init start rules:d20`. The rest is buttons.
2. Press **More…**, then **Add**, for each kind of enemy. Pick a built-in one, or give a name.
3. When the players are in, press **Begin**. The bot rolls initiative and pings whoever is up.
4. On an enemy's turn, pick a target from the menu, or press **Next**.
5. **More…** also has **Damage**, **Heal**, **Effect**, **Save**, **Undo** and **End**, and edits anyone.

**If you are a player**
1. Press **Join**, and give your numbers or leave the form empty.
2. When you are pinged, pick a target from the menu. To do anything else, say so and press **Next**.
3. When you are attacked, press a reaction. The prompt gives the cost and the chance of each.
4. **More…** shows your numbers in private, with **Edit**, your way of defending, **Away** and **Undo**.

To keep your character between fights, use `/sheet create`. The menu below has the commands."""

_TURNS = """\
Everyone has a few **actions** a round. Attacks spend them, and so do some defences.
On your turn, press **Next** or **Hold**, or attack. **More…** has **End hold**, **Away** and **Edit**.

`/init roll` rolls your initiative, or enters your own. `/init begin` rolls for the rest and starts the round.
`/init next` spends an action on something the bot doesn't track.
`/init hold` skips your turns and keeps the actions for reactions.
`/init away` sends your turns and prompts to the GM.
`/init edit` changes a combatant's numbers, and `/traits` the rarer ones. `/init remove` takes it out.
`/init show` is your own view, in private. `repost` brings the board and the live message down the channel.
`/init log` is the fight so far, as a file.

**For the GM**
`/init actions` docks or grants actions, `/init down` marks someone down or up, and `/init lose` takes \
their initiative. With `who` you can act for anyone, even out of turn.
**Forecast** or `/forecast` plays the fight many times, and tells you in private how it is likely to go.
`/init gm` hands the fight over, or with `share:True` adds a co-GM.
`/init export` gives its state as JSON.
`/init end` sums up and writes wounds and wear back to sheets; `rest` heals the party first."""

_ATTACKS = """\
Pick a target from the menu, or press **Attack…** for another weapon or a style. **Weapon** under \
**More…** adds one.
`/attack target:Goblin 1` uses the weapon in hand. Name a `weapon`, or give `damage`, for another. \
Several targets go between commas.
`/weapon add` adds a weapon or changes one, and `/weapon remove` drops it. \
`/roll` rolls any dice, like `2D6+3` or `1D4x10`.
A ranged weapon adds `ranged_strike`, not `strike`. In d20, all attacks add `strike` and all defences `dodge`.
Attacks and defences take a `bonus`, `advantage`, or a `roll` that you made at the table.

**Palladium reactions** (the defender wins ties)
`/parry` is free if you are trained, but not against ranged attacks.
`/dodge` costs an action, unless you have an auto-dodge.
`/counter` costs an action: you both strike, and neither defends.
`/roll-with` costs an action and can halve a blunt hit.
`/take` lets it land. With `round`, you take all that you can't defend for free until the round ends.

**Styles**
`power` (2 actions) doubles the dice. `aimed` (2) adds 2 to strike. `called` (2) hits a `location` on 12 or \
more. `aimed_called` does both. `wild` is −6. `sneak` allows no reaction. `knockdown` costs the target an \
action and the initiative. A shot that winds up is declared now, and you press **Fire** on its last action.

**Active d20**
The target chooses **Defend** (an action) or **Take it** before anything is rolled. Unopposed, 5 hits."""

_ARMOR = """\
Under **More…**, **Edit** puts armor on, and the GM has **Damage** and **Heal**.
`/armor wear name:Vest points:30 ar:12` puts armor on. `leather`, `chain` and `plate` need no numbers.
`/armor show` lists it, `/armor repair` mends it and `/armor remove` takes it off.
`/damage` and `/heal` work by hand, with a number or dice. `direct` skips armor and `half` halves it. \
`temp` heals with temporary hit points.
Poison, disease, psychic and bleeding damage never harm armor.

**Palladium**
A strike above a layer's A.R. gets past it; any other hit wears it down. Then come S.D.C. and hit points.
`mega` makes M.D.C. armor, and `locations` reads like `head 50, arms 35`. Write mega-damage like `3D6 MD`. \
1 M.D. is 100 S.D.C.
With `pe` known, a fallen fighter is in a coma down to −P.E., and dead below that. Only `/heal revive:True` \
raises the dead.

**Active d20**
An attack roll above the armor's AC (`ar`) costs hit points. Any other hit costs armor points, and armor \
at 0 is destroyed for good.

A combatant given no hit points is untracked: damage is tallied, and the GM says when it is down."""

_CROWDS = """\
**Add** under **More…**, or `/init add name:Goblin count:8 hp:2D6`, adds a **group** with one initiative \
and its own hit points each. \
When it is up, **All attack** or **All next** orders the whole run.
`react:free` or `react:always` lets mooks defend themselves without asking you. **Auto** plays them.
To change several at once, give `who` a group's name, a list with commas, `party` or `enemies`.

`hidden:True` keeps a combatant off everything that players see, until it attacks.
Players see enemies as unhurt, hurt, badly hurt or down. `/init show` gives the GM the numbers.
`side:ally` adds a friend, and `player` adds a character under a member's control.
`/init edit fixed:True` keeps a hazard's initiative from round to round.

`/effect add who:Ash name:Slowed rounds:2 actions:-1` tracks an effect and applies its changes. \
`/effect remove` ends it early."""

_POWERS = """\
Define a spell, psionic power or breath once. **Gear & powers…** under **More…** has forms, or type:
`/resource set name:P.P.E. maximum:40`
`/power add name:Cinder Fan cost:8 P.P.E. damage:3D6 fire save:magic half:True`
`/power add name:Bramble Coat cost:10 P.P.E. armor:Brambles 30 duration:2 rounds`

On your turn, pick it from the menu, under your targets. **Cast…** or `/cast` takes any choice of targets. \
The bot spends the points, calls the saves, applies the result and ends it on time.

`by` says how it is resolved: by a save, a strike or a dodge, automatically, or as a weapon that you wield.
A power can also `heal`, leave a `condition` or grant modifiers: `grants:strike +1D4, fire half`.
Amounts can grow, like `1D4 per level`. It has one target unless `targets` says more, or a save resolves it.

`/resource spend` and `/resource restore` work by hand, and a rest refills everything.
`/power remove` and `/resource remove` tidy up."""

_SAVES = """\
When you are asked, press **Save**. `/save roll` takes a `bonus`, `advantage` or your own `roll`.
`/traits saves:magic +3, psionics +2 needs 12` keeps your bonuses, and `resist` reads like `fire half`. \
`magic none` removes one.

**For the GM**
`/save call who:Ash, Bryn kind:steam against:14 damage:2D8 half:True` asks several at once. In Palladium, \
magic needs 12, psionics 15 and poison 14 unless you say otherwise.
`/traits horror:12` makes a creature's opponents save when they first see it. `regenerate` heals each round.
In d20, heroes at 0 make death saves. `/rules set death_saves:False` turns that off.

**Conditions** come from a power, a failed save or `/effect add`, and the bot enforces them.
Each says what it does when you pick it, and on its bearer's turn. `resist:poisoned immune` keeps one off.
A `duration` reads like `1D4 rounds` or `1 minute, until saved`, and `each_round` like `1D6 fire`."""

_GUNS = """\
**Weapon**, under **More…** and **Gear & powers…**, has a form for these, or type:
`/weapon add name:Rifle damage:3D6 ammo:20 spares:2`
`/weapon add name:Burst damage:6D6 feeds_from:Rifle uses:6`
`/weapon add name:Darts damage:3D6 MD missile:True ammo:8`

Pick a target to fire. **Change weapon** picks another, a burst or a volley for free, and it stays in hand. \
For a secret enemy, use **Attack…**.
**Reload** takes an action, and wastes no rounds. Between fights, \
`/weapon reload restock:True` gives the spares back too.
`/rules set gunfire:by_range` makes shots harder to dodge.

**Missiles** (Palladium)
A volley is one action and one strike. It can't be parried, and four or more can't be dodged. \
**Shoot down** may destroy one or all, and **Block** takes it on armored arms. Those in `blast` take half.

**Hand to hand** (Palladium), as styles in **Attack…**
`twin` strikes with both of a `paired` weapon. `pull` spares the target. `disarm` drops their weapon until \
they press **Pick up**. `knockout` may stun. `death_blow` (2 actions) doubles what reaches the body.
A paired weapon also gives **Parry and strike**, and `/traits entangle:2` gives **Entangle**, which holds an \
attacker until they **Break free** or you **Let go**."""

_SUITS = """\
In Palladium, any sheet with M.D.C. can be piloted: power armor, a mecha or a vehicle.
`/sheet create name:Shrike mdc:200 actions:2 dodge:1`
`/weapon add sheet:Shrike name:Cannon damage:3D6 MD ammo:20`
`/suit define name:Shrike mode:Jet dodge:4 speed:fast scale:jet`

Climb in or out under **More…** and **Gear & powers…**, or with `/suit enter` and `/suit leave`. In a \
running round that takes an action.
The suit takes your hits, and you use its weapons and speed. Its bonuses and actions add to yours, or with \
`replace` stand in for them.
**Mode** or `/suit mode` transforms it, for free on your turn.

At 0 M.D.C. it is wrecked, and you fight on without it. It keeps its damage and ammunition until \
`/armor repair sheet:Shrike`. A sheet that is in a suit joins its next fight in it."""

_RULES = """\
Choose with `/init start rules:`. A channel remembers its last choice.

**Active chart** (`chart`) spreads each fighter's actions down the initiative count. A dodge erases your \
next slot.
**Classic phases** (`classic`) runs everyone's first action, then everyone's second. A dodge stands until \
the phase it cost.
**Action pool** (`pool`) goes round and round while actions last. A dodge can borrow from the next round.
**Active d20** (`d20`) is for D&D: two actions to split between attack and defence, and armor that wears out.

`/rules show` explains the house rules in force. The GM changes them with `/rules set`, and `save` makes \
them this server's default (with Manage Server)."""

_SHEETS = """\
A sheet keeps a character's numbers, gear, wounds and armor wear between fights, in this server.

`/sheet create` makes one, and **Join** then brings it in. With several, it asks which.
`/sheet use` picks the active one.
`/sheet show` has **Edit** buttons for levelling up. `/sheet list`, `/sheet edit` and `/sheet delete` also \
look after them.
`/sheet rest` heals the body and refills resources, and `/armor repair` is the visit to the smith.
`/sheet undo` takes back a change, or what a fight did to it. A GM's changes, other than wounds and wear, \
last for one fight, unless you keep them.
`/armor`, `/weapon`, `/traits`, `/damage` and `/heal` take `sheet`, and outside a fight use your active one.

`/sheet paste` reads a stat block, `/sheet import` a file, and **Read stat block**, under Apps, any \
message. You check and correct what was read before you press **Save**. Importing over a sheet keeps its \
wounds and added gear. `/sheet export` gives them back as JSON.
A monster, or `npc` sheet, is a template at full health: `/init add sheet:Goblin count:8`, or \
**Add to fight…** on its preview. Built-in opponents are offered there too.
`/sheet copy` makes a sheet of your own from any of those.
`/sheet share` lets a member or a role add a template to fights, or tend a character between them.

A sheet is in one fight at a time, and is changed there. `/sheet recall name` takes it out of that fight, \
from any channel."""

_MAPS = """\
A map is optional, under any rules.

`/map new width:12 height:10` lays one out, with a `scale` from 0.2 m to 20 km a square. `/map remove` \
puts it away.
`/map terrain area:C4:F6 kind:minor` paints it. Entering costs 1 if open, 2 if minor, 3 if modest and 4 if \
severe. Extreme takes whole actions, and blocked can't be entered.
`/map place` puts someone on a square. A player may place their own combatant once.

`/move to:F7` finds the cheapest route and charges the actions. One action goes 3 squares if slow, 4 if \
normal and 5 if fast, or one fewer with any diagonal.
`/map show` shades where you can reach. `/traits` sets `speed`, `scale` and `ignores_terrain`.

The bot gives distances; range and reach are the GM's call."""

_AUTO = """\
**Mooks on auto** attack, defend, reload and move by themselves. Under **More…** the GM presses **Auto** and \
picks a group, or types `/init auto who:Goblin`. A player's **Auto** does the same for their own character.

**Orders** post a whole round at once: a target, and if you like a weapon or power, a style and a way to \
defend. Press **Orders** under **More…**, or type `/orders target:Troll rounds:2`.
Only you and the GM see them. You are asked again when they run out or you withdraw them, when the \
target falls, or when you get badly hurt.
Your missiles and resources are spent only if your orders name them.

**Timers** count minutes. `/rules set remind_after:720 act_after:1440` reminds a silent player after 12 \
hours, and answers for them after 24. Three times in a row marks them away.

The bot keeps to its target, uses what should do the most damage, and pays for a defence only if it is at \
least evens. `/init log` has every roll, and `/undo` takes back all that it played in one go."""

_SCENES = """\
**Skills.** `/skill set skills:Prowl 55%, Perception +3` saves them, and `/check` rolls one. You need only a \
sheet. The GM asks everyone with `/check skill:Perception who:party`, or rolls for them with `secret:True`.

**A scene** keeps the party together between fights. `/party start` opens one, and players press **Join** on \
the pinned board. Anyone can then cast, heal a friend or roll a skill at any time. `/party show` has the \
party's state and the buttons.

**Time.** `/party wait time:8 hours rest:True` runs effects down, heals wounds and brings back resources.

**A fight.** The GM adds enemies and presses **Begin**, and every effect goes on. Afterwards, **End** offers \
to carry on as a scene. To flee or surrender, press **More…**, then **Leave or flee**."""

_MISTAKES = """\
**Undo** under **More…** takes back the last step, and `/undo` several. `/redo` puts one back. A player \
may undo their own latest step if no dice were shown.
**Ended too soon?** `/undo` reopens the fight, until another starts or one of its sheets changes.
**A player is missing?** The GM can press their buttons, or use `/init away`.
**The GM is missing?** Anyone with Manage Server can give a GM's orders, or take over with `/init gm`.
**Lost the board or the buttons?** `/init show repost:True`.
**A sheet is stuck in another fight?** `/sheet recall`.

Names can be cut short, in any letter case. A refusal is private and changes nothing, and a restart of the \
bot loses nothing."""

_PRIVACY = """\
The bot reads no message but one that you use **Read stat block** on. It stores your member id once you \
give a fight command, your sheets, whom you share them with, and the fights themselves, separately \
for each server.

`/privacy show` says what it has of yours here and which GMs may bring your sheets, and \
`/privacy delete` deletes it."""

_PAGES: dict[Topic, _Page] = {
    "start": _Page("Your first fight", _START),
    "turns": _Page("Turns and initiative", _TURNS),
    "attacks": _Page("Attacks and reactions", _ATTACKS),
    "armor": _Page("Armor, damage and healing", _ARMOR),
    "crowds": _Page("Crowds, secrets and effects", _CROWDS),
    "powers": _Page("Magic, psionics and other powers", _POWERS),
    "saves": _Page("Saves, horror and conditions", _SAVES),
    "guns": _Page("Guns, missiles and hand to hand", _GUNS),
    "suits": _Page("Suits and mecha", _SUITS),
    "rules": _Page("Rule sets and house rules", _RULES),
    "sheets": _Page("Saved characters", _SHEETS),
    "maps": _Page("Maps and movement", _MAPS),
    "scenes": _Page("Skills, scenes and time", _SCENES),
    "auto": _Page("Auto, orders and play by post", _AUTO),
    "mistakes": _Page("Mistakes and rescues", _MISTAKES),
    "privacy": _Page("Your data", _PRIVACY),
}


def help_post(topic: Topic | None, command_ids: Mapping[str, int]) -> Post:
    """Build a page of /help with its menu of topics. Commands found in `command_ids` become clickable."""
    shown = _PAGES[topic or "start"]
    options = [
        discord.SelectOption(label=page.title, value=value, default=page is shown)
        for value, page in _PAGES.items()
    ]
    menu = discord.ui.Select[discord.ui.View](custom_id=str(Control("help")), options=options)
    text = _COMMAND.sub(lambda found: _clickable(found, command_ids), shown.text)
    return Post(f"### {shown.title}\n{text}", rows=((menu,),))


def _clickable(command: re.Match[str], command_ids: Mapping[str, int]) -> str:
    """Turn a command in help text into a clickable mention, followed by its options as plain code."""
    words = command[1].split(" ")
    for length in (2, 1):
        name, options = " ".join(words[:length]), " ".join(words[length:])
        if name in command_ids:
            return f"</{name}:{command_ids[name]}>" + (f" `{options}`" if options else "")
    return command[0]
