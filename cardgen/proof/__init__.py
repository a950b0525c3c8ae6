"""Draw every side once and gather the diagnostics; ask the rules engine, and word its answers."""
