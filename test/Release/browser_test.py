# RUN: %python %s
"""The HTML report in Chromium."""

import shutil
import unittest

from made_reports import ReportTest, analysed, at, finding
from playwright.sync_api import sync_playwright

ODD_NAME = "b  \"&'<é>.cu"


class Browser(ReportTest):
    def test_filters_and_lanes_work_with_no_network(self):
        self.write("a.cu", "f(); // </script><script>document.title = 'run'</script>\ng();\n")
        warp = {"lanes": "####" + "x" * 28, "sources": [1, 2, 3, 4] + [-1] * 28}
        shuffle = finding(at("a.cu", 1), "shuffle", "cuda-inactive-source-lane", warp=warp)
        files = [
            analysed("a.cu", shuffle, finding(at("a.cu", 2), "first mask")),
            analysed(ODD_NAME, finding(at(ODD_NAME, 1), "second mask")),
        ]
        self.report(files, "--format=html", "--output=report.html")
        address = (self.root / "report.html").as_uri()

        with sync_playwright() as driver:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            requests, complaints = [], []
            page.on("request", lambda request: requests.append(request.url))
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(error))
            page.goto(address)

            def shown(**filters):
                for name, value in filters.items():
                    page.select_option(f"select[name={name}]", value)
                return page.locator("article:visible h2").all_inner_texts()

            self.assertEqual(shown(), ["shuffle", "first mask", "second mask"])
            self.assertEqual(page.locator(".lane:visible").count(), 64)
            self.assertEqual(page.locator(".arrow.invalid:visible").count(), 1)
            self.assertEqual(shown(check="cuda-divergent-sync"), ["first mask", "second mask"])
            self.assertEqual(shown(file=ODD_NAME), ["second mask"])
            self.assertEqual(page.inner_text("output"), "1 of 3 shown")
            self.assertEqual(shown(check="", file="a.cu"), ["shuffle", "first mask"])

            page.set_viewport_size({"width": 380, "height": 700})
            self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), 380)
            self.assertEqual(page.title(), "warplint report")
            self.assertEqual((requests, complaints), ([address], []))


unittest.main()
