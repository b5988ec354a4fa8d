"""HTTP: routes, wire schemas, errors and access."""
