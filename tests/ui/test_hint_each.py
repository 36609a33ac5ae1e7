import json

from tests.support import MIDDLE, run


def test_blank_lines_get_no_answer_but_are_counted(tmp_path):
    (path := tmp_path / "boards.txt").write_bytes(f"\n{MIDDLE}\n2 3\n \t\r\n,,,\n\n".encode())
    good, bad = map(json.loads, run("hint", "--each", path, "--ai", "random").stdout.splitlines())
    assert (good["rows"][0], bad["line"]) == ([2, 0, 0, 4], 3)
