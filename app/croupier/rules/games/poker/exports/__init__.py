"""A finished hand in the formats that other poker tools read."""
