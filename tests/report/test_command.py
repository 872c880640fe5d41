"""polydeme report as a command: what it writes, prints and refuses."""

import json
import re
import shutil
import unittest

from support import BAD_INPUT, HERE, CommandTest, built_in

TABLES = ("front.csv", "population.csv", "history.csv", "migrations.csv")

AS_SAVED = {
    "CRLF and a BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "quotes": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "padding": lambda text: text.replace(",", " , "),
    "a title and empty rows": lambda text: "My run,,,\n\n" + text.replace("\n", "\n,,,\n"),
    "capitals": lambda text: re.sub(r".*", lambda header: header[0].upper(), text, count=1),
    "a separator after each row": lambda text: text.replace("\n", ",\n"),
    "no last line end": str.rstrip,
}


class Command(CommandTest):
    def setUp(self):
        super().setUp()
        study = {"stop.generations": 8, "islands.count": 2, "output.migrations": "yes"}
        self.made = self.optimise(built_in("zdt1") | study)
        self.folder = self.made.folder

    def data_of(self, folder):
        self.assert_done(self.polydeme("report", folder))
        page = (folder / "report.html").read_text(encoding="utf-8")
        return json.loads(page.partition('id="data">')[2].partition("</script>")[0]) | {"made": ""}

    def test_it_adds_the_page_and_prints_its_path_once(self):
        before = self.made.files()
        outcome = self.polydeme("report", f"{self.folder}/", ranks=2)
        self.assert_done(outcome)
        self.assertEqual(outcome.stdout, f"{self.folder}/report.html\n")
        self.assertEqual(self.made.files(), sorted([*before, "report.html"]))

    def test_tables_that_a_spreadsheet_has_saved_give_the_same_page(self):
        expected = self.data_of(self.folder)
        clean = {name: self.made.text(name) for name in TABLES}
        for way, save in AS_SAVED.items():
            for name, text in clean.items():
                (self.folder / name).write_bytes(save(text).encode())
            self.assertTrue(self.data_of(self.folder) == expected, way)

    def test_damage_is_named_and_the_earlier_page_stays(self):
        self.data_of(self.folder)
        page = self.made.text("report.html")
        front = self.made.text("front.csv")
        commas = front.replace(",", ";").replace(".", ",")
        for name, content, *causes in [
            ("front.csv", commas.encode(), "front.csv:2: x1 is", "no number"),
            ("front.csv", front.encode("utf-16"), "front.csv:1:", "UTF-8"),
            ("front.csv", front.replace("\n", "\r").encode(), "front.csv:1:", "CR alone"),
            ("front.csv", front.replace("f2", "g2").encode(), "column 32 must be f2"),
            ("front.csv", front[:-100].encode(), "the header has 32 cells"),
            ("front.csv", f"{front}Total{',' * 30}9,9\n".encode(), 'x1 is "Total"'),
            ("front.csv", f"{front.rstrip()},7".encode(), "this row has 33"),
            ("front.csv", b"", "front.csv", "no header"),
            ("summary.json", b'{\n"format": ', "summary.json:2:"),
            ("summary.json", b'{"format": 2, "status": "finished"}', "format 1"),
            ("study.ini", b"[problem]\nname = zdt0\n", "study.ini", "zdt0"),
        ]:
            clean = (self.folder / name).read_bytes()
            (self.folder / name).write_bytes(content)
            self.assert_error(self.polydeme("report", self.folder), BAD_INPUT, *causes)
            (self.folder / name).write_bytes(clean)
        self.assertTrue(self.made.text("report.html") == page)

    def test_other_folders_are_refused_once(self):
        self.assert_error(self.polydeme("report", "nowhere", ranks=2), BAD_INPUT, "nowhere")
        self.assert_error(self.polydeme("report", "."), BAD_INPUT, "neither a run's folder")

    def test_stored_folders_are_read(self):
        stored = shutil.copytree(HERE.parent / "data/sweep", self.scratch / "stored")
        manifest = next(stored.rglob("sweep.json"))
        cells = json.loads(manifest.read_text())["cells"]
        self.assertEqual(self.data_of(manifest.parent)["sweep"]["cells"]["count"], len(cells))
        cell = manifest.parent / cells[0]["folder"]
        rows = [line.split(",") for line in (cell / "front.csv").read_text().splitlines()[1:]]
        self.assertEqual(self.data_of(cell)["front"]["rows"], rows)


if __name__ == "__main__":
    unittest.main()
