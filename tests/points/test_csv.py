"""The forms of CSV that are read, and those that are refused."""

import random
import unittest

from support import BAD_INPUT, DONE
from tabling import TableTest, rows_of

CLEAN = "a,b\n1.5,20\n-2,30.25\n4,50\n"
RANKED = "a,b,rank\n1.5,20,0\n-2,30.25,0\n4,50,1\n"
BODY = CLEAN.partition("\n")[2]
GERMAN = "a;b\n1,5;20\n-2;30,25\n4;50\n"

SAME = {
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR, and none at the end": CLEAN.replace("\n", "\r").strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned blanks": "   a   b\n 1.5  20 \n  -2 \t30.25\n   4  50\n",
    "a blank after each comma": CLEAN.replace(",", ", "),
    "a tab after each comma": CLEAN.replace(",", ",\t"),
    "quotes": '"a","b"\n"1.5","20"\n"-2","30.25"\n"4", "50" \n',
    "an announced separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and blanks": GERMAN.replace(";", " "),
    "decimal commas in quotes": 'a,b\n"1,5",20\n-2,"30,25"\n4,50\n',
    "a typographic minus": CLEAN.replace("-", "\u2212"),
    "no-break spaces": CLEAN.replace(",", "\u00a0,"),
    "a title": "Results; run 3, final\n\n" + CLEAN,
    "a padded title": "Results;\n;\n" + GERMAN,
    "a title above blanks": "Results of run 3\n" + CLEAN.replace(",", " "),
    "details of the export": "Author,Kim\nRows,3\n\n" + CLEAN,
    "a row of groups": "Results,\n" + CLEAN,
    "comments": '# a "quote, and b\n' + CLEAN.replace("4,", "# 7,7\n4,"),
    "numpy's header": "# made today\n# a b\n" + BODY.replace(",", " "),
    "numpy's header with another separator": "# a b\n" + BODY,
    "empty rows and columns": ",,,,\n,a,,b,\n\n,1.5,,20,\n,,,,\n,-2,,30.25,\n  \n,4,,50,\n,,,,\n",
}

INDEXED = {
    "pandas": ",a,b\n1,1.5,20\n2,-2,30.25\n3,4,50\n",
    "pandas, printed": "   a  b\n1  1.5  20\n2  -2  30.25\n3  4  50\n",
    "write.csv": '"","a","b"\n"1",1.5,20\n"2",-2,30.25\n"3",4,50\n',
    "write.csv2": '"";"a";"b"\n"1";1,5;20\n"2";-2;30,25\n"3";4;50\n',
    "write.table": '"a" "b"\n"1" 1.5 20\n"2" -2 30.25\n"3" 4 50\n',
}

REFUSED = {
    "": "points.csv is empty",
    "a,b\n1,2\n3\n": "points.csv:3: this row has 1 cell, but line 1 has 2",
    "a,b\n1,5,2\n2,5,3\n": "points.csv:2: this row has 3 cells",
    "a,b\n1,2\n3,\n": "points.csv:3: b is empty",
    "0,1\n3,5.5\n4,2.5\n": "points.csv:1: 0, 1, ... is either a row",
    "a;b\n950;3\n1.250;3\n": "points.csv:3: a is 1.250, whose point may mark",
    "a,b\nNA,NA\n1,2\n": 'points.csv:2: a is "NA"',
    "a,b\n1,2\n#N/A,3\n": 'points.csv:3: a is "#N/A"',
    "a,b\n1,inf\n": 'points.csv:2: b is "inf", which is not a finite number',
    "a,b\nkg,m\n1,2\n": 'points.csv:2: a is "kg"',
    "a,b\n1 kg,2 m\n1,2\n": "no unit",
    "a,b\n1,2\na,b\n3,4\n": 'points.csv:3: a is "a"',
    ",a\nx,1\ny,oops\nz,2\n": 'points.csv:3: a is "oops"',
    'a,b\n1,2\n"3,4\n5,6\n': "points.csv:3: a quote opens here and never closes",
    ',a\n"x\ny",1\nz,?\n': 'points.csv:4: a is "?"',
    'a,b\n"1,250",2\n': "points.csv:2: a is 1,250, whose comma may mark either",
    "a;b\n1,250;2.5\n": "points.csv:2: a is 1,250, whose comma",
    "a;b\n0,5;1\n2;1.250\n": "points.csv:3: b is 1.250, whose point",
    "a;b\n1.250,5;2\n": "no mark for thousands",
    "cost\n1,5\n2,5\n": "points.csv:1: this is either a title",
    "0,1\n0.5,2.0\n": "points.csv:1: 0, 1, ... is either a row",
    "a,,b\n1,2,3\n": "points.csv:1: column 2 has values but no name",
    ",a,b\nx,1,2\nTotal,1,2\n": 'points.csv:3: the last row, "Total"',
}


class Forms(TableTest):
    def test_forms_of_the_same_table(self):
        for name, text in SAME.items():
            for flags in ([], ["--objectives", "B,A"]):
                with self.subTest(name, flags=flags):
                    self.assertEqual(self.output("rank", self.write(text), *flags), RANKED)

    def test_index_is_kept_but_is_no_objective(self):
        for name, text in INDEXED.items():
            with self.subTest(name):
                self.assertEqual(
                    self.output("rank", self.write(text), "--maximize=a,b"),
                    ",a,b,rank\n1,1.5,20,1\n2,-2,30.25,1\n3,4,50,0\n",
                )

    def test_without_a_header(self):
        for text in (BODY, "Results\n" + BODY, GERMAN.partition("\n")[2], BODY.replace(",", " ")):
            with self.subTest(text):
                ranked = self.output("rank", self.write(text))
                self.assertEqual(ranked, RANKED.replace("a,b", "f1,f2"))
        self.assertEqual(self.ranks(self.write("0,1\n1,0\n"), "--maximize", "f2"), [0, 1])

    def test_columns_that_pandas_numbered(self):
        self.assertEqual(self.ranks(self.write(",0,1\n0,2.0,2.0\n1,1.0,1.0\n")), [1, 0])

    def test_columns_named_by_numbers_or_by_a_hash(self):
        years = self.write("site,2020,2021\nx,1,2\ny,2,1\n")
        self.assertEqual(self.ranks(years, "--objectives", "2021"), [1, 0])
        self.assertEqual(self.ranks(self.write("#\ta\tb\n1\t2\t2\n2\t1\t1\n")), [1, 0])

    def test_labels_that_start_with_a_hash(self):
        path = self.write("colour,a\n#ff0000,1\n# a comment,0\nblue,2\n")
        self.assertEqual(self.ranks(path, "--objectives", "a"), [0, 1])

    def test_repeated_list_of_columns_is_refused(self):
        outcome = self.polydeme("rank", self.write("a,b\n1,2\n"), "--maximize=a", "--maximize=b")
        self.assertEqual(outcome.code, 2)
        self.assertIn("give --maximize once", outcome.stderr)

    def test_separator_within_quotes_is_none(self):
        path = self.write('a,"cost; net"\n2,"x; y"\n1,"x; z"\n')
        self.assertEqual(self.ranks(path, "--objectives", "a"), [1, 0])

    def test_blanks_within_a_cell_are_no_separator(self):
        self.assertEqual(self.ranks(self.write("a,tour\n3,1 0\n2,0 1\n"), "--objectives=a"), [1, 0])

    def test_one_column(self):
        ranked = self.output("rank", self.write("Run 3, final\ntotal cost\n2\n1,5\n3\n4\n"))
        self.assertEqual(ranked, "total cost,rank\n2,1\n1.5,0\n3,2\n4,3\n")

    def test_other_numbers_tell_decimals_from_thousands(self):
        for text in (
            "a;b\n1,250;1\n2;1\n",
            "a\tb\n1,250\t0,5\n2\t0,5\n",
            "a;b\n1.250;1\n2.000;1\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.ranks(self.write(text)), [0, 1])

    def test_text_stays_text(self):
        text = 'note;a\n"x, ""y""\r\nz";1\n=1+1;2\n#1;3\n-4;4\n'
        rows = rows_of(self.output("rank", self.write(text), "--objectives", "a"))
        self.assertEqual([row["note"] for row in rows], ['x, "y"\nz', "'=1+1", "#1", "-4"])

    def test_letter_case_parts_two_columns_only(self):
        self.assertEqual(self.ranks(self.write("t,T\n1,2\n2,1\n"), "--objectives", "T"), [1, 0])
        twice = ["rank", self.write("a,a\n1,2\n"), "--objectives", "a"]
        self.assert_refused(twice, "points.csv:1: columns 1 and 2 are both named a")

    def test_standard_input(self):
        self.assertEqual(self.piped(GERMAN, "rank", "-").stdout, RANKED)
        self.assert_error(self.piped("a\n1\nx\n", "rank", "-"), BAD_INPUT, "standard input:3")


class Refusals(TableTest):
    def test_ambiguous_and_broken_tables(self):
        for text, cause in REFUSED.items():
            with self.subTest(text):
                self.assert_refused(["rank", self.write(text)], cause)

    def test_what_is_no_text(self):
        self.assert_refused(["rank", self.write(CLEAN.encode("utf-16"))], "UTF-16")
        self.assert_refused(["rank", "none.csv"], "none.csv", "No such file")
        self.assert_refused(["rank", "."], "Is a directory")

    def test_limits(self):
        with open(self.scratch / "huge.csv", "wb") as sparse:
            sparse.truncate(2**30 + 1)
        self.assert_refused(["rank", "huge.csv"], "at most 1 GiB")
        self.assert_refused(["rank", self.write("1," * 200_001)], "at most 200000 cells")
        self.assert_refused(["rank", self.write("1," * 129)], "at most 128 columns")

    def test_damaged_tables_are_ranked_or_refused(self):
        rng = random.Random(1)
        for text in [*SAME.values(), *INDEXED.values()]:
            letters = list(text)
            for _ in range(3):
                letters[rng.randrange(len(letters))] = rng.choice(['"', "#", "", *",;\t \n\r"])
            outcome = self.polydeme("rank", self.write("".join(letters)))
            self.assertIn(outcome.code, (DONE, BAD_INPUT), letters)
            self.assertEqual(outcome.code == DONE, outcome.stderr == "", letters)


if __name__ == "__main__":
    unittest.main()
