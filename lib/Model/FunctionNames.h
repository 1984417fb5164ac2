// What the name of a function says of it, where its body is out of sight.

#ifndef WARPLINT_MODEL_FUNCTIONNAMES_H
#define WARPLINT_MODEL_FUNCTIONNAMES_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace warplint {

/// Whether it may involve other threads, as `blockSum` and `lib::sync` do.
bool isNamedAsCollective(llvm::StringRef Name);

/// Whether a method does more than look something up, as `wait`, `Sum` and
/// `advance` do.
bool isNamedAsAction(llvm::StringRef Name);

/// Whether it only computes a value from so many arguments, as `ceil_div`,
/// `lib::toFloat` and `limits::max` do.
bool isNamedAsArithmetic(llvm::StringRef Name, size_t Arguments);

/// Whether it involves the threads of one warp at most, as `shfl_xor` and
/// `warpReduce` do.
bool isNamedAsWarpFunction(llvm::StringRef Name);

/// As in `WARP_SIZE`, `lib::WarpSize` and `kThreadsPerWarp`.
bool isNamedAsWarpSize(llvm::StringRef Name);

/// A helper that means the same in every library that has it.
struct CommonHelper {
  /// Its usual name.
  llvm::StringLiteral Name;
  size_t Arguments;
};
std::optional<CommonHelper> commonHelperNamed(llvm::StringRef Name);

} // namespace warplint

#endif
