"""The findings' tabs, in the order in which they stand."""

from highdims.explorer.tab import Tab

TABS: tuple[Tab, ...] = ()
