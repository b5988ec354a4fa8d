# A regular package, or the `tests` that crapssim installs would hide this one.
