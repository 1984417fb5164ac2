"""A shorthand for the tests that read the IR."""

# `%dump NAME` holds the IR of that kernel or launcher against the lines with the prefix NAME.
dump = "WARPLINT_DUMP=$0 warplint --no-cache %s 2>&1 >/dev/null | FileCheck %s --check-prefix=$0"
config.substitutions.append(("%dump", f"sh -c '{dump}'"))
