# RUN: %python %s
"""The HTML report's markup. Release/browser_test.py opens it in a browser."""

import unittest
from collections import Counter
from html.parser import HTMLParser

from made_reports import ReportTest, analysed, at, finding, note


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.classes, self.links, self.text = Counter(), Counter(), [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.classes[dict(attributes).get("class")] += 1
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class Html(ReportTest):
    def page(self, fault):
        files = [analysed(fault["location"]["file"], fault)]
        return Page(self.report(files, "--format=html").stdout)

    def test_users_text_stays_text(self):
        name, code = '"><img src=x>.cu', "k<<<1, 2>>>(); // </td><script>x&amp;y</script>"
        self.write(name, code)
        page = self.page(finding(at(name, 1), "<i>{0}", notes=[note(at(name, 1), "<u>")]))
        for text in name, code, "<i>{0}", "<u>":
            self.assertIn(text, page.text)
        self.assertEqual([page.tags[tag] for tag in ("img", "i", "u", "script")], [0, 0, 0, 1])
        self.assertEqual([link[0] for link in page.links], ["#"])

    def test_source_around_the_warning_and_its_notes(self):
        self.write("a.cu", "".join(f"<{number}>\n" for number in range(1, 31)))
        text = self.page(finding(at("a.cu", 20), notes=[note(at("a.cu", 1))])).text
        shown = [number for number in range(1, 31) if f"<{number}>" in text]
        self.assertEqual(shown, [1, 2, 3, 18, 19, 20, 21, 22])

    def test_time_line_of_a_race(self):
        def step(text, first, second, access):
            return note(at("a.cu", 1), text) | {"first": first, "second": second, "access": access}

        steps = [step("barrier", True, True, False), step("reads <a>", True, False, True)]
        timeline = {"first": "thread 1", "second": "thread 33", "steps": steps}
        page = self.page(finding(at("a.cu", 1), timeline=timeline))
        self.assertEqual((page.classes["sync"], page.classes["access"]), (1, 1))
        self.assertRegex(page.text, r"(?s)thread 1.*thread 33.*barrier.*reads <a>")

    def test_lanes(self):
        warp = {"lanes": "#" * 5 + "." * 6 + "x" * 7 + "-" * 14}
        classes = self.page(finding(at("a.cu", 1), warp=warp)).classes
        counts = [classes[f"lane {state}"] for state in ("calls", "skips", "exited", "absent")]
        self.assertEqual(counts, [5, 6, 7, 14])

    def test_arrows_from_a_shuffles_sources(self):
        warp = {"lanes": "####" + "x" * 28, "sources": [1, 2, 3, 4] + [-1] * 28}
        page = self.page(finding(at("a.cu", 1), warp=warp))
        self.assertEqual((page.classes["arrow valid"], page.classes["arrow invalid"]), (3, 1))
        self.assertIn("lane 3 reads lane 4", page.text)


unittest.main()
