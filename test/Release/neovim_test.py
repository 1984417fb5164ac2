# RUN: %python %s
"""The documented Neovim settings, with the wheel's server."""

import json
import unittest

from installed_wheel import install
from scratch_project import FAULTY, ProjectTest, documented

SESSION = """
local function await(count)
  vim.wait(300000, function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)
end
local opened = await(1)
vim.cmd("normal! 4Gdd")
local edited = await(0)
vim.fn.writefile({ vim.fn.json_encode({ opened, edited }) }, "seen.json")
vim.cmd("qall!")
"""


class Neovim(ProjectTest):
    def test_warning_appears_and_goes_when_the_branch_is_deleted(self):
        install(self)
        self.write_kernel(FAULTY)
        self.write("init.lua", documented("editor.md", "lua", "FileType"))
        self.write("session.lua", SESSION)
        self.environment["XDG_CACHE_HOME"] = str(self.outside / "cache")
        editor = "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua"
        self.run_command(*editor, "src/norm.cu", "-c", "luafile session.lua", "-c", "cquit")
        (warning,), edited = json.loads(self.read("seen.json"))
        self.assertEqual((warning["source"], warning["lnum"], warning["col"]), ("warplint", 4, 16))
        self.assertEqual(edited, [])


unittest.main()
