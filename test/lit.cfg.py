"""How lit runs warplint's tests."""

import os
import shutil
import sys

import lit.formats

config.name = "warplint"
config.test_format = lit.formats.ShTest(execute_external=True, force_execute_external=True)
config.suffixes = [".cu", ".test", "_test.py"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

programs = os.path.join(config.build_dir, "bin")
config.environment["PATH"] = os.pathsep.join([programs, config.llvm_tools_dir, os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
# A second run of the same build must start cold too.
shutil.rmtree(config.environment["XDG_CACHE_HOME"], ignore_errors=True)
config.environment["PYTHONPATH"] = os.path.join(config.test_source_root, "Inputs")

if config.is_checked:
    # Clang never frees its AST. Its libraries are not instrumented either, so they would not lift
    # the poison that LLVM's inline allocators lay in warplint's code.
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0:abort_on_error=1"
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:abort_on_error=1"
else:
    # An instrumented plugin does not load into the stock clang-tidy.
    config.available_features.add("plugin")

if "plugin19" in lit_config.params:
    config.available_features.add("plugin-19")
    config.substitutions.append(("%plugin19", lit_config.params["plugin19"]))

config.substitutions += [
    ("%plugin", os.path.join(config.build_dir, "lib", "warplint.so")),
    ("%python", sys.executable),
    ("%root", config.source_dir),
    ("%build", config.build_dir),
]

config.available_features.add(f"llvm-{config.llvm_version}")
if os.path.exists("/usr/local/cuda/bin/nvcc"):
    config.available_features.add("toolkit")
