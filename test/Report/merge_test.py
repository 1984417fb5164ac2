# RUN: %python %s
"""What several files, or several shards, add up to."""

import json
import unittest

from made_reports import ReportTest, analysed, at, finding, note, site

SHUFFLE, ENTRY = at("h.cuh", 4), at("h.cuh", 2)


class Files(ReportTest):
    def verdict(self, *seen):
        files = [analysed(f"{n}.cu", sites=[site(SHUFFLE, *each)]) for n, each in enumerate(seen)]
        (merged,) = self.report_as("json", files, status=0)["sites"]
        return merged["verdict"]

    def test_header_finding_appears_once_in_order(self):
        first = analysed("a.cu", finding(at("h.cuh", 10), "from a"), finding(at("h.cuh", 9)))
        second = analysed("b.cu", finding(at("h.cuh", 10), "from b"), finding(at("b.cu", 20)))
        found = self.report_as("json", [second, first])["findings"]
        self.assertEqual([each["location"]["line"] for each in found], [20, 9, 10])
        self.assertEqual(found[2]["message"], "from a")

    def test_default_finding_is_preferred_to_strict(self):
        files = [
            analysed("a.cu", finding(SHUFFLE, strict=True)),
            analysed("b.cu", finding(SHUFFLE)),
        ]
        self.assertEqual([f["strict"] for f in self.report_as("json", files)["findings"]], [False])

    def test_verdicts(self):
        unreached, stopped = ("unconfirmed", "never reached"), ("unconfirmed", "a work limit")
        self.assertEqual(self.verdict(("cleared",), ("witnessed",), stopped), "witnessed")
        self.assertEqual(self.verdict(("cleared",), ("exercised",)), "exercised")
        self.assertEqual(self.verdict(unreached, ("cleared",), unreached), "cleared")
        self.assertEqual(self.verdict(("cleared",), stopped), "unconfirmed")
        self.assertEqual(self.verdict(unreached, unreached), "unconfirmed")

    def test_another_file_makes_up_for_a_lack_of_runs_in_the_same_kernel(self):
        def seen(kernel, verdict, *reason, **more):
            uses = [{"location": kernel, "verdict": verdict}]
            return {**site(SHUFFLE, verdict, *reason), "kernels": uses, **more}

        def merged(*sites):
            files = [analysed(f"{n}.cu", sites=[each]) for n, each in enumerate(sites)]
            return self.report_as("json", files, status=0)["sites"][0]["verdict"]

        short = seen(ENTRY, "unconfirmed", "a work limit", lacksRuns=True)
        blocked = seen(ENTRY, "unconfirmed", "a work limit")
        self.assertEqual(merged(short, seen(ENTRY, "exercised")), "exercised")
        self.assertEqual(merged(short, seen(ENTRY, "cleared")), "unconfirmed")
        self.assertEqual(merged(short, seen(at("h.cuh", 1), "exercised")), "unconfirmed")
        self.assertEqual(merged(short, blocked, seen(ENTRY, "exercised")), "unconfirmed")

    def test_real_launch_overrules_an_assumed_one(self):
        guess = finding(at("h.cuh", 3), assumedEntry=ENTRY, notes=[note(SHUFFLE)])
        assuming = analysed("a.cu", guess, sites=[site(SHUFFLE, "witnessed")])
        knowing = analysed("b.cu", known=[ENTRY], sites=[site(SHUFFLE, "exercised")])
        self.assertEqual(self.lines_reported([assuming]), [3])
        merged = self.report_as("json", [assuming, knowing], status=0)
        self.assertEqual([each["verdict"] for each in merged["sites"]], ["exercised"])

    def test_strict_warning_goes_once_the_site_is_reached(self):
        unreached = [site(SHUFFLE, "unconfirmed", "never reached")]
        doubting = analysed("a.cu", finding(SHUFFLE, strict=True), sites=unreached)
        reaching = analysed("b.cu", sites=[site(SHUFFLE, "exercised")])
        self.assertEqual(self.lines_reported([doubting]), [4])
        self.assertEqual(self.lines_reported([doubting, reaching]), [])


class Shards(ReportTest):
    def shard(self, index, count, *files):
        return self.save(*files, name=f"{index}of{count}", shard={"index": index, "count": count})

    def test_shards_give_what_one_run_gives(self):
        first = analysed("a.cu", finding(SHUFFLE, assumedEntry=ENTRY), finding(at("h.cuh", 9)))
        second = analysed("b.cu", finding(at("h.cuh", 9)), known=[ENTRY])
        shards = self.shard(3, 3), self.shard(2, 3, second), self.shard(1, 3, first)
        self.assertEqual(
            self.warplint("--merge", *shards, "--format=json", status=1).stdout,
            self.report([first, second], "--format=json").stdout,
        )

    def test_json_survives_a_round_trip(self):
        latin1 = {"base64": "Y2Fm6S5jdQ=="}
        edit = {"location": at(latin1, 1), "length": 2, "text": latin1}
        warp = {"lanes": "#" * 32, "sources": list(range(32))}
        fault = finding(at(latin1, 1), fix=[edit], warp=warp, notes=[note(ENTRY)], strict=False)
        once = self.report([analysed(latin1, fault)], "--format=json").stdout
        self.assertLessEqual(fault.items(), json.loads(once)["findings"][0].items())
        again = self.warplint("--merge", self.write("1.json", once), "--format=json", status=1)
        self.assertEqual(again.stdout, once)

    def test_merging_without_the_sources_says_so(self):
        files = [analysed("a.cu", finding(at("a.cu", 1)))]
        self.assertIn("cannot quote a.cu", self.report(files).stderr)
        self.write("a.cu", "f();")
        self.assertNotIn("cannot quote", self.report(files).stderr)

    def test_missing_or_foreign_shard_is_refused(self):
        one = self.shard(1, 2, analysed("a.cu"))
        self.assert_refused(self.warplint("--merge", one, one, status=2), "shard 2/2 is missing")
        self.assert_refused(self.warplint("--merge", one, self.shard(2, 3), status=2), "split in 3")

    def test_damaged_report_is_refused(self):
        whole = self.save(analysed("a.cu", finding(at("a.cu", 7)))).read_text()
        for text, cause in [
            (whole[:-9], "not valid JSON"),
            ("[" * 100000, "nested too deeply"),
            ("[]", "not a report"),
            (whole.replace('"version": 1', '"version": 2'), "only version 1"),
            (whole.replace("7", "-7"), "findings[0].location.line"),
        ]:
            self.write("bad.json", text)
            self.assert_refused(self.warplint("--merge", "bad.json", status=2), "bad.json", cause)
        self.assert_refused(self.warplint("--merge", "gone", status=2), "gone", "No such file")
        self.assert_refused(self.warplint("--merge", status=2), "needs the JSON reports")


unittest.main()
