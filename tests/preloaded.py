"""What every forked server would otherwise do for itself."""

import gc

import sqlalchemy.dialects.postgresql.psycopg
import sqlalchemy.dialects.sqlite  # noqa: F401

import tests.kit  # noqa: F401
from croupier import Settings, cli, server  # noqa: F401
from croupier.api.application import Application

Application(Settings.model_construct())
gc.freeze()
