// Which functions a file offers to others and which it calls, by its tokens.

#ifndef WARPLINT_SCAN_LINKAGE_H
#define WARPLINT_SCAN_LINKAGE_H

#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace warplint {

/// Names are not qualified.
struct Linkage {
  /// The kernels and host functions that it defines, and other files can call.
  /// With each, the innermost namespace around it, if any.
  llvm::StringMap<std::string> Exported;
  /// Those and all other functions that it defines outside classes.
  llvm::StringSet<> Defined;
  /// By name, the lines on which a function's body calls or launches it.
  llvm::StringMap<std::vector<unsigned>> Calls;
};

Linkage linkageOf(const std::string &Text);

/// By the name of a function, a class or a macro: the words in its body.
using MentionGraph = llvm::StringMap<llvm::StringSet<>>;

void addMentions(const std::string &Text, MentionGraph &Graph);

} // namespace warplint

#endif
