"""Any text as a vector: a sentence model, run natively or by the page."""
