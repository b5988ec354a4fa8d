"""What is read from many rounds at once: standings, statistics and exports."""
