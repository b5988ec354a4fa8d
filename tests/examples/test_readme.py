import json
import re
import shutil
import subprocess

from tests.kit import ROOT, InProcess, clean_environment, require

ADDRESS = re.compile(r"(localhost|127\.0\.0\.1):54540")


def curl_lines(markdown):
    blocks = re.findall(r"^```sh\n(.*?)^```", markdown, re.DOTALL | re.MULTILINE)
    return [line for block in blocks for line in block.replace("\\\n", " ").splitlines() if line.startswith("curl")]


def test_the_readmes_curl_lines_work_in_order_on_a_new_server(tmp_path):
    require(shutil.which("curl"), "curl")
    lines = curl_lines((ROOT / "README.md").read_text())
    assert lines, "the README has no curl lines"
    environment = clean_environment() | {"no_proxy": "*"}
    with InProcess(tmp_path, rate_limits="on") as server:
        for line in lines:
            command, addresses = ADDRESS.subn(rf"\1:{server.port}", line)
            assert addresses, f"{line} would go to some other server"
            shown = subprocess.check_output(["sh", "-c", command], cwd=tmp_path, env=environment, timeout=30)
            assert json.loads(shown)["status"] == "ok", f"{line}: {shown}"
