"""The routes. A GET under /player/{playerid}/ also answers to POST."""
