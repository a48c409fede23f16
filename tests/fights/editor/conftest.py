from tests.fights.panel.conftest import table

__all__ = ["table"]
