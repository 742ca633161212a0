"""Private: quest files, the checks on them, and the engine that plays them."""
