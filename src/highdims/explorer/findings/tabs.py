"""The findings' tabs, in the order in which they stand."""

from highdims.explorer.findings.audit import AuditTab
from highdims.explorer.findings.compare import CompareTab
from highdims.explorer.findings.regions import RegionsTab
from highdims.explorer.findings.sizes import SizesTab
from highdims.explorer.tab import Tab

TABS: tuple[Tab, ...] = (AuditTab(), RegionsTab(), CompareTab(), SizesTab())
