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

bool isNamedAsAction(StringRef Name) {
  return Name == "any" || Name == "all" ||
         any_of(
             std::array{"acquire", "advance", "arrive", "barrier", "divmod",
                        "exchange", "fence", "next", "pop", "reduc", "release",
                        "scan", "sort", "sum", "sync", "wait"},
             [&](StringRef Part) { return Name.contains_insensitive(Part); });
}

bool isNamedAsArithmetic(StringRef Name, size_t Arguments) {
  if (isNamedAsCollective(Name))
    return false;
  std::string Last = Name.substr(Name.rfind(':') + 1).lower();
  erase(Last, '_');
  // With further arguments, some may receive results. The least of one number
  // is that of several threads.
  switch (Arguments) {
  case 0:
    return is_contained({"epsilon", "infinity", "lowest", "max", "min"},
                        StringRef(Last));
  case 1:
    return StringRef(Last).ends_with("cast") ||
           is_contained({"abs",     "ceil",      "convert", "exp",      "exp2",
                         "floor",   "fromfloat", "gelu",    "isfinite", "isinf",
                         "isnan",   "log",       "log2",    "relu",     "round",
                         "rsqrt",   "sigmoid",   "silu",    "sqrt",     "tanh",
                         "tofloat", "tohalf"},
                        StringRef(Last));
  case 2:
    return is_contained({"aligndown", "alignup", "cdiv", "ceildiv", "divceil",
                         "divroundup", "divup", "max", "min", "pow",
                         "rounddown", "roundup"},
                        StringRef(Last));
  default:
    return Arguments == 3 && (Last == "clamp" || Last == "fma");
  }
}

} // namespace warplint
