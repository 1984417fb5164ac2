#include "Model/FunctionNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {

bool isNamedAsCollective(StringRef Name) {
  return any_of(
      std::array{"acquire", "aggregat", "arrive",    "atomic",  "ballot",
                 "barrier", "block",    "broadcast", "cluster", "collect",
                 "coop",    "cta",      "exchange",  "fence",   "group",
                 "lane",    "lock",     "pipe",      "prefix",  "queue",
                 "sched",   "reduc",    "scan",      "shared",  "shfl",
                 "shuffle", "smem",     "sort",      "sum",     "sync",
                 "thread",  "tile",     "vote",      "wait",    "warp"},
      [&](StringRef Part) { return Name.contains_insensitive(Part); });
}

bool isNamedAsArithmetic(StringRef Name, size_t Arguments) {
  if (isNamedAsCollective(Name))
    return false;
  std::string Text = convertToSnakeFromCamelCase(Name);
  SmallVector<StringRef> Words;
  SplitString(Text, Words, "_:0123456789");
  auto HasAny = [&](std::initializer_list<StringRef> Sought) {
    return any_of(Words,
                  [&](StringRef Word) { return is_contained(Sought, Word); });
  };
  // A remainder comes back through an argument.
  if (HasAny({"mod", "rem"}))
    return false;
  // The least of one number is that of several threads.
  return (Arguments != 1 && HasAny({"min", "max"})) ||
         HasAny({"abs",     "align", "cast",    "cdiv",   "ceil",
                 "ceildiv", "clamp", "convert", "div",    "divup",
                 "exp",     "floor", "fma",     "gelu",   "infinity",
                 "isinf",   "isnan", "log",     "lowest", "pow",
                 "relu",    "round", "roundup", "rsqrt",  "sigmoid",
                 "silu",    "sqrt",  "tanh",    "float",  "half"});
}

} // namespace warplint
