"""docs/api.md follows the headers and the library."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from installing import SOURCE, exported_by

PAGE = (SOURCE / "docs/api.md").read_text()
REMEDY = "run docs/api.py to write docs/api.md anew"


class Reference(unittest.TestCase):
    def test_the_page_is_what_the_headers_give(self):
        with tempfile.TemporaryDirectory() as folder:
            fresh = Path(folder, "api.md")
            subprocess.run([sys.executable, SOURCE / "docs/api.py", "--out", fresh], check=True)
            self.assertTrue(fresh.read_text() == PAGE, f"the page is stale: {REMEDY}")

    def test_every_exported_function_has_an_entry(self):
        entries = set(re.findall(r"^### `(\w+)`\n\n```c\n.*\b\1\(", PAGE, re.MULTILINE))
        self.assertEqual(exported_by(os.environ["LIBRARY"]), entries, REMEDY)


if __name__ == "__main__":
    unittest.main(verbosity=2)
