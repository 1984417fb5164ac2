"""Runs the shell steps of action.yml the way a GitHub runner would."""

import os
import re

import yaml
from scratch_project import SOURCE_ROOT, ProjectTest

ACTION = yaml.safe_load((SOURCE_ROOT / "action.yml").read_text())


class ActionTest(ProjectTest):
    def run_action(self, status, **given):
        """The last step's result, and the outputs that the steps set."""
        inputs = {name: input["default"] for name, input in ACTION["inputs"].items()}
        inputs |= {name.replace("_", "-"): value for name, value in given.items()}
        outputs, added_path = self.outside / "outputs", self.outside / "path"
        outputs.write_text("")
        added_path.write_text("")
        steps = [step for step in ACTION["runs"]["steps"] if "run" in step]
        for step in steps:
            variables = {
                name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", value)[1]]
                for name, value in step["env"].items()
            }
            path = [*added_path.read_text().splitlines(), self.environment["PATH"]]
            variables |= {
                "GITHUB_ACTION_PATH": str(SOURCE_ROOT),
                "GITHUB_OUTPUT": str(outputs),
                "GITHUB_PATH": str(added_path),
                "RUNNER_TEMP": str(self.outside),
                "PATH": os.pathsep.join(path),
            }
            expected = status if step is steps[-1] else 0
            done = self.run_command(
                "bash", "-ec", step["run"], environment=variables, status=expected
            )
        return done, outputs.read_text()
