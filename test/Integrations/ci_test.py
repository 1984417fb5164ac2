# RUN: %python %s
"""The GitHub action and the GitLab job."""

import json
import unittest

import yaml
from local_action import ActionTest
from scratch_project import FAULTY, FIXED, SOURCE_ROOT, ProjectTest, documented


class GitHub(ActionTest):
    def test_action_matches_its_schema(self):
        schema = "--builtin-schema=vendor.github-actions"
        self.run_command("check-jsonschema", schema, SOURCE_ROOT / "action.yml")

    def test_fault_is_annotated_and_fails(self):
        self.write_kernel(FAULTY)
        done, outputs = self.run_action(1, paths="src\ninclude\n", sarif_file="my report.sarif")
        self.assertRegex(done.stdout, r"\A::warning file=src/norm.cu,line=5,col=17,.*\n\Z")
        self.assertEqual(outputs, "status=1\n")
        self.assertEqual(len(json.loads(self.read("my report.sarif"))["runs"][0]["results"]), 1)

    def test_ways_to_pass(self):
        self.write_kernel(FAULTY)
        self.commit()
        self.warplint("--write-baseline=known.json", ".")
        self.assertEqual(self.run_action(0, fail_on_findings="false")[1], "status=1\n")
        self.assertEqual(self.run_action(0, baseline="known.json")[0].stdout, "")
        self.assertEqual(self.run_action(0, diff="main")[0].stdout, "")
        self.run_action(0, options="--checks=-*,cuda-activemask\n-DUNUSED")

    def test_trouble_always_fails(self):
        self.write_kernel(FIXED)
        done, _ = self.run_action(2, baseline="gone.json", fail_on_findings="false")
        self.assertIn("gone.json", done.stderr)
        self.run_action(2, sarif_file="no/such/file", fail_on_findings="false")


class GitLab(ProjectTest):
    def test_documented_job(self):
        text = documented("ci.md", "yaml", "codequality")
        self.write(".gitlab-ci.yml", text)
        self.run_command("check-jsonschema", "--builtin-schema=vendor.gitlab-ci", ".gitlab-ci.yml")

        job = yaml.safe_load(text)["warplint"]
        for source, lines in (FAULTY, [5]), (FIXED, []):
            self.write_kernel(source)
            self.run_command("sh", "-ec", "\n".join(job["script"]), status=len(lines))
            issues = json.loads(self.read(job["artifacts"]["reports"]["codequality"]))
            self.assertEqual([issue["location"]["lines"]["begin"] for issue in issues], lines)


class Shards(ProjectTest):
    def test_merged_shards_equal_one_run(self):
        self.write_kernel(FIXED)
        for name in "abc":
            self.write(f"src/{name}.cu", FAULTY)
        reports = [self.outside / f"{index}.json" for index in (1, 2, 3)]
        for index, report in enumerate(reports, 1):
            self.warplint(
                f"--shard={index}/3", "--format=json", f"--output={report}", ".", status=None
            )
        merged = self.warplint("--merge", *reports, "--format=json", status=1)
        whole = self.warplint("--format=json", ".", status=1)
        self.assertEqual((merged.stdout, merged.stderr), (whole.stdout, whole.stderr))


unittest.main()
