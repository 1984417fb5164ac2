// Where the functions of a parsed unit stand, and whether Clang understood
// them.

#ifndef WARPLINT_PARSE_FUNCTIONSPANS_H
#define WARPLINT_PARSE_FUNCTIONSPANS_H

#include "llvm/ADT/STLExtras.h"
#include <string>
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace warplint {

/// Where a function takes the size of a type that fills a hole, or views memory
/// as one. Each takes in the one before, so they compare.
enum class UnknownSizes : uint8_t { Nowhere, InGlobalMemory, Anywhere };

/// A function that is defined outside system headers.
struct FunctionSpan {
  std::string Name;
  std::string File;
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// Where its name stands.
  unsigned Line = 0;
  unsigned Column = 0;
  bool IsKernel = false;
  bool IsDevice = false;
  bool IsReferenced = false;
  /// Clang replaced some of it while recovering from an error.
  bool HasErrors = false;
  /// It has a launch that an error keeps from being run: in its own
  /// declaration, or in the arguments of a kernel template.
  bool HasBrokenLaunch = false;
  UnknownSizes Sizes = UnknownSizes::Nowhere;
  /// The lines of the launches that Clang kept. Filled only after an error.
  std::vector<std::pair<unsigned, unsigned>> Launches;

  bool launchesAt(unsigned AtLine) const {
    return llvm::any_of(Launches, [&](std::pair<unsigned, unsigned> Lines) {
      return Lines.first <= AtLine && AtLine <= Lines.second;
    });
  }
  bool holds(const std::string &InFile, unsigned AtLine) const {
    return FirstLine <= AtLine && AtLine <= LastLine && File == InFile;
  }
};

std::vector<FunctionSpan> findFunctionSpans(clang::ASTContext &Context,
                                            bool HadErrors);

} // namespace warplint

#endif
