"""What the admin key does: accounts, bans, new names, erasing, seasons and the log."""
