"""The base of everything that is stored: immutable, and encoded without its defaults.

Because defaults are left out, changing one changes what stored data means. That takes a migration.
"""

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    pass
