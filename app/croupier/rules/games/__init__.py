"""The games that come with Croupier. Each registers through an entry point, as any other game does."""
