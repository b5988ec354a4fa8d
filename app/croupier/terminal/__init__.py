"""`croupier play`. It knows no rules: what a player may do comes from `You.Actions`."""
