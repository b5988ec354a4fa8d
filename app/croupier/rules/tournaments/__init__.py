"""A poker tournament's own rules: entries, levels, seating, places and prizes. Its tables are ordinary poker tables."""
