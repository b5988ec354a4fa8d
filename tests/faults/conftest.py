import pytest

pytest.register_assert_rewrite("tests.faults.crowd", "tests.faults.tools")
