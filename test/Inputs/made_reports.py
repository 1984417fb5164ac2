"""Reports made by hand and fed through --merge, to test reporting apart from the analysis."""

import json

from scratch_project import ProjectTest


def at(file, line, column=1):
    return {"file": file, "line": line, "column": column, "offset": 0}


def note(location, message="lanes part here"):
    return {"location": location, "message": message}


def finding(location, message="a fault", check="cuda-divergent-sync", **more):
    return {"check": check, "location": location, "message": message, "function": "kernel"} | more


def site(location, verdict, reason=""):
    return {"location": location, "what": "__shfl_sync", "verdict": verdict, "reason": reason}


def analysed(path, *findings, sites=(), kernels=(), known=(), coverage="whole", problems=()):
    unit = {"findings": findings, "kernels": kernels, "sites": sites, "knownEntries": known}
    return {"path": path, "coverage": coverage, "problems": problems, "unit": unit}


class ReportTest(ProjectTest):
    def save(self, *files, name="report.json", **more):
        path = self.outside / name
        path.write_text(
            json.dumps({"format": "warplint-report", "version": 1, "files": files} | more)
        )
        return path

    def report(self, files, *options, status=1, **more):
        return self.warplint("--merge", self.save(*files), *options, status=status, **more)

    def report_as(self, format, files, *options, **more):
        return json.loads(self.report(files, f"--format={format}", *options, **more).stdout)

    def lines_reported(self, files, *options):
        found = self.report_as("json", files, *options, status=None)["findings"]
        return [each["location"]["line"] for each in found]

    def assert_refused(self, done, *words):
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)
