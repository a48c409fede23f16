"""The base of everything that is stored: immutable, and encoded without its defaults.

Because defaults are left out, changing one changes what stored data means. That takes a migration.
"""

import msgspec


# Records form no cycles, and walking those of a thousand fights would stall the bot at each full collection.
class Record(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    pass
