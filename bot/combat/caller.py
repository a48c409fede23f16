"""Who is asking for a move, or looking at a fight."""

from msgspec import Struct


class Caller(Struct, frozen=True):
    """The person who gives a command or views a fight, with their rights. `Caller()` is the public."""

    seat: int | None = None
    gm: bool = False  # the GM or a co-GM, who sees every secret
    manager: bool = False  # may give a GM's orders, but sees only what a player sees
    shared: frozenset[int] = frozenset()  # the ids of other members' sheets that are shared with them

    @property
    def commands(self) -> bool:
        """Check whether this person may give a GM's commands."""
        return self.gm or self.manager

    def owns(self, seat: int | None) -> bool:
        """Check whether a seat (the number stored in place of a member's Discord id) is this person's."""
        return seat is not None and seat == self.seat

    def sees_secrets_of(self, seat: int | None) -> bool:
        """Check whether this person is a GM or the player numbered `seat`, so may see their secrets."""
        return self.gm or self.owns(seat)


PUBLIC = Caller()
