# REQUIRES: toolkit
# RUN: %python %s %root
"""The table of primitives holds what the toolkit's headers hold, or a reason is given."""

import re
import sys
import unittest
from pathlib import Path

ROOT = Path(sys.argv.pop())
TOOLKIT = Path("/usr/local/cuda/include")
TABLE = (ROOT / "lib/IR/Primitives.cpp").read_text()
ROWS = re.findall(r'\{F::(\w+),\s+"([^"]+)",\s+K::\w+,\s+"[^"]*",\s+"([^"]*)"\}', TABLE)
SYNCHRONISING = re.compile(
    "sync|barrier|shfl|ballot|match_|pipeline|threadfence|activemask|partition|invoke_one"
    "|^wait|^any$|^all$|reduce|scan|coalesced_threads|map_shared_rank"
)


def text_of(*patterns, folder=TOOLKIT):
    text = "".join(each.read_text() for pattern in patterns for each in folder.glob(pattern))
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)


def names_in_toolkit():
    intrinsics = text_of(
        "crt/device_functions.h", "sm_*intrinsics.h", "crt/sm_*_rt.h", "cuda_*_primitives.h"
    )
    groups = text_of(
        "cooperative_groups.h",
        *(
            f"cooperative_groups/details/{name}.h"
            for name in ("async", "reduce", "scan", "invoke", "partitioning")
        ),
    )
    functions = re.findall(r"\b(__\w+) *\(", intrinsics)
    functions += re.findall(r"_QUALIFIER [^(\n]*?\b([a-z]\w+)\(", groups)
    classes = [
        header.stem.title().replace("_", "")
        for level in ("block", "warp")
        for header in TOOLKIT.glob(f"**/cub/{level}/{level}_*.cuh")
    ]
    return {*filter(SYNCHRONISING.search, functions), *classes}


class Primitives(unittest.TestCase):
    def test_each_name_is_known_or_has_a_reason(self):
        stand_ins = text_of(
            "warplint_async.h", "cooperative_groups.h", folder=ROOT / "share/warplint/include/cuda"
        )
        reasons = (ROOT / "test/StandIns/Inputs/unknown-primitives.txt").read_text()
        known = {
            *(spelling.partition("::")[0] for _, spelling, _ in ROWS),
            *re.findall(r"__threadfence\w*", TABLE),
            *re.findall(r"(\w+)\([^(){};]*\) \{", stand_ins),
            *re.sub(r"#.*", "", reasons).split(),
        }
        names = names_in_toolkit()
        self.assertIn("__syncwarp", names)
        self.assertEqual(names - known, set())

    def test_each_row_cites_its_source(self):
        self.assertEqual(len(ROWS), TABLE.count("{F::"))
        for _, spelling, source in ROWS:
            with self.subTest(spelling):
                self.assertTrue(
                    re.fullmatch(r"9\.7(\.\d+)+", source)
                    or any((TOOLKIT / folder / source).is_file() for folder in ("", "cccl"))
                )


unittest.main()
