// Rewrites of the text that Clang is given. None changes the length of a
// line, so that locations still hold in the user's file.

#ifndef WARPLINT_SCAN_REPAIR_H
#define WARPLINT_SCAN_REPAIR_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// A respelling may use this macro for "dim3", since it has room for one byte.
constexpr llvm::StringLiteral DimensionsMacro = "$";

/// nvcc also takes "<< <grid, block>> >", as editors format it. Nothing if no
/// launch is spelt so.
std::optional<std::string> joinLaunchBrackets(const std::string &Text);

/// Respells what other compilers accept and Clang reads differently.
void respellForClang(std::string &Text);

/// Blanks "#pragma GCC system_header" and its like.
void blankSystemHeaderPragmas(std::string &Text);

/// Respells __CUDA_ARCH__ in each conditional that shows a launch only where it
/// is undefined. Unless AtAnyCost is set, not if that would hide other code.
void showHostArms(std::string &Text, bool AtAnyCost);

struct RepairedText {
  std::string Text;
  /// The line where each blanked declaration began.
  std::vector<unsigned> BlankedAt;
};

/// Blanks each declaration that is never closed and so would swallow the rest
/// of the file. Only the lines in Visible count.
RepairedText blankUnclosedDeclarations(const std::string &Text,
                                       const llvm::BitVector &Visible);

} // namespace warplint

#endif
