"""The moves behind Orders and the GM's menus for auto."""

from typing import get_args

from bot.combat import moves
from bot.combat.model.combatant import Combatant, Style
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.moves.access import require_gm
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.sheets.typed_stats import whole_number
from bot.views.fight.prompts import targets
from bot.views.panel import tactics
from bot.views.panel.fields import PanelForm
from cogs.components.press import Press, number, one_of


def whose_orders(sight: Sight) -> Combatant:
    """For Orders on the live message: one of the member's own, first whoever is up or has none yet."""
    own = [one for one in sight.combatants if sight.viewer.owns(one.seat)]
    if sight.viewer.commands and sight.up and (sight.up.seat is None or not own):
        return sight.up
    if own:
        return min(own, key=lambda one: (one.down, one.hidden, one != sight.up, one.orders is not None))
    if sight.viewer.commands:
        raise Refusal("Nobody in sight is up. Open a combatant under More…, and press Orders there.")
    raise Refusal("You have no combatant in this fight. Press More… to join.")


def orders_form(sight: Sight, one: Combatant) -> PanelForm:
    """Refused before it is filled in, if no orders could be taken."""
    if one.down:
        raise Refusal(f"{one.name} is down, and can't follow orders.")
    if not (one.orders or targets.likely(sight, one)):
        raise Refusal(f"There is nobody in sight for {one.name} to attack.")
    return tactics.orders_form(sight, one)


def orders(form: Press, one: Combatant) -> moves.GiveOrders:
    means, volley = tactics.read_means(picked) if (picked := form.field("means")) else (None, None)
    style, react = form.field("style"), form.field("react")
    return moves.GiveOrders(
        number(form.field("target") or ""),
        one.id,
        means,
        one_of(style, get_args(Style)) if style and style != "normal" else None,
        one_of(react, get_args(ReactSetting)) if react and react != one.react else None,
        whole_number("“Rounds”", form.field("rounds") or "1"),
        volley,
    )


def auto(sight: Sight, choice: str, *, on: bool) -> moves.SetAuto:
    require_gm(sight.viewer, "use that menu")
    if members := tactics.auto_choices(sight, auto=on).get(choice):
        return moves.SetAuto(tuple(one.id for one in members), on)
    raise Refusal("That has changed since this menu was drawn. Press Done, then Auto, for a new one.")
