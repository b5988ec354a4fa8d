"""The checks behind `croupier audit` and `croupier verify`."""
