# RUN: %python %s
"""The hook that runs an installed warplint. Release/source_test.py has the one that builds it."""

import unittest

from hook_scenario import HookScenario


class SystemHook(HookScenario):
    def test_commits(self):
        self.install_hook(self.copy_warplint(".pre-commit-hooks.yaml"), "warplint-system")
        self.check_commits()


unittest.main()
