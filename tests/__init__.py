# A regular package, or the `tests` that pokerkit installs would hide this one.
