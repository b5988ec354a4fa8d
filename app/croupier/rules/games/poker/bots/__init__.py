"""The house's poker players. They see a view and nothing else, and know a variant only by its data."""
