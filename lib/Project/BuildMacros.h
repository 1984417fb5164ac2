// Finds the macros that a project's build files pass, without running them.

#ifndef WARPLINT_PROJECT_BUILDMACROS_H
#define WARPLINT_PROJECT_BUILDMACROS_H

#include "Project/SourceStore.h"
#include <map>

namespace warplint {

/// By name, the value of each macro that a Makefile, CMakeLists.txt, setup.py
/// or the like defines, between File and Root. The nearest definition wins.
/// Conditions are not evaluated, so these are only candidates.
std::map<std::string, std::string>
findBuildMacros(SourceStore &Store, llvm::StringRef File, llvm::StringRef Root);

} // namespace warplint

#endif
