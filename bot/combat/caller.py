"""Who is asking for a move, or looking at a fight."""

from msgspec import Struct


class Caller(Struct, frozen=True):
    """One person's rights in one fight. With no arguments it is the public, who has none."""

    seat: int | None = None
    gm: bool = False  # the GM or a co-GM, who sees every secret
    manager: bool = False  # may give a GM's orders, but sees only what a player sees
    shared: frozenset[int] = frozenset()  # the ids of other members' sheets that are shared with them

    @property
    def commands(self) -> bool:
        """Check whether this person may give a GM's commands."""
        return self.gm or self.manager

    def owns(self, seat: int | None) -> bool:
        """Check whether the seat belongs to this person."""
        return seat is not None and seat == self.seat

    def sees_secrets_of(self, seat: int | None) -> bool:
        """Check whether this person may see the secrets of a combatant that the seat controls."""
        return self.gm or self.owns(seat)


PUBLIC = Caller()
