"""How a request gets to its route: spelling, middleware and the fast path."""
