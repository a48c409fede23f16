"""What members typed into forms that were refused. It is kept in memory only."""

from collections import OrderedDict

from bot.table.members.sheet_owner import SheetOwner

_KEPT = 1_000


class TypedForms:
    """What members typed into recently refused forms, by member and cue. It is kept in memory only."""

    def __init__(self) -> None:
        self._fields: OrderedDict[tuple[SheetOwner, int], dict[str, str]] = OrderedDict()

    def keep(self, owner: SheetOwner, cue: int, fields: dict[str, str]) -> None:
        self._fields[owner, cue] = fields
        if len(self._fields) > _KEPT:
            self._fields.popitem(last=False)

    def find(self, owner: SheetOwner, cue: int) -> dict[str, str] | None:
        return self._fields.get((owner, cue))

    def any_kept(self, owner: SheetOwner) -> bool:
        return any(typist == owner for typist, _ in self._fields)

    def forget(self, owner: SheetOwner) -> None:
        self._fields = OrderedDict((key, fields) for key, fields in self._fields.items() if key[0] != owner)
