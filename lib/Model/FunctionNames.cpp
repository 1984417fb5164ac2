#include "Model/FunctionNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {

/// The name without its scope, template arguments, capitals and underscores.
static std::string plainName(StringRef Name) {
  std::string Plain;
  int Depth = 0;
  for (char Each : Name) {
    Depth += Each == '<';
    if (!Depth && Each == ':')
      Plain.clear();
    else if (!Depth && Each != '_')
      Plain += toLower(Each);
    Depth -= Each == '>';
  }
  return Plain;
}

/// As in `group<64>::laneId` and `block::electOne`, which are not the warp's.
static bool mayBeOfOtherGroup(StringRef Name) {
  StringRef Scope = Name.contains("::") ? Name.rsplit("::").first : "";
  return Name.contains('<') ||
         any_of(
             std::array{"block", "cluster", "cta", "group", "sub", "tile"},
             [&](StringRef Part) { return Scope.contains_insensitive(Part); });
}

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
  std::string Last = plainName(Name);
  // As in `Convert<To>::from(x)` and `Numerics<T>::add(x, y)`.
  StringRef Scope = Name.contains("::") ? Name.rsplit("::").first : "";
  if (Scope.contains_insensitive("convert") && Arguments == 1 &&
      (Last == "to" || Last == "from"))
    return true;
  if (Scope.contains_insensitive("numeric") && Arguments == 2 &&
      is_contained(
          {"add", "div", "eq", "ge", "gt", "le", "lt", "mul", "ne", "sub"},
          StringRef(Last)))
    return true;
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
    if (std::optional<CommonHelper> Helper = commonHelperNamed(Name))
      return Helper->Arguments == 2;
    return Last == "pow";
  default:
    return Arguments == 3 && (Last == "clamp" || Last == "fma");
  }
}

bool isNamedAsWarpFunction(StringRef Name) {
  std::string Plain = plainName(Name);
  auto Has = [&](StringRef Part) { return StringRef(Plain).contains(Part); };
  return any_of(std::array{"shfl", "warpreduc", "warpallreduc", "warpscan",
                           "warpshuffle", "warpsum", "warpmax", "warpmin",
                           "shuffledown", "shuffleup", "shufflexor"},
                Has) &&
         none_of(
             std::array{"block", "cluster", "cross", "cta", "grid", "group",
                        "inter", "multi"},
             [&](StringRef Part) { return Name.contains_insensitive(Part); });
}

bool isNamedAsWarpSize(StringRef Name) {
  std::string Plain = plainName(Name);
  StringRef Prefix = Plain;
  // Other prefixes, such as "logical" and "log2", change the meaning.
  return (Prefix.consume_back("warpsize") ||
          Prefix.consume_back("threadsperwarp")) &&
         is_contained({"", "k", "num", "knum", "cuda", "gpu"}, Prefix) &&
         !mayBeOfOtherGroup(Name);
}

std::optional<CommonHelper> commonHelperNamed(StringRef Name) {
  static constexpr std::pair<StringLiteral, CommonHelper> Spellings[] = {
      {"cdiv ceildiv divceil divideroundup divroundup divroundingup divup",
       {"ceilDiv", 2}},
      {"alignto alignup roundup", {"roundUp", 2}},
      {"aligndown rounddown", {"roundDown", 2}},
      {"max", {"max", 2}},
      {"min", {"min", 2}},
      {"getlaneid laneid laneidx", {"laneId", 0}},
      {"getwarpsize warpsize", {"warpSize", 0}},
      {"fullwarpmask warpfullmask", {"fullMask", 0}},
      {"electone electonesync", {"electOne", 0}}};
  static constexpr CommonHelper Atomics[] = {{"atomicAdd", 2}, {"atomicSub", 2},
                                             {"atomicMax", 2}, {"atomicMin", 2},
                                             {"atomicAnd", 2}, {"atomicOr", 2}};
  std::string Plain = plainName(Name);
  for (const auto &[Names, Helper] : Spellings)
    if (is_contained(split(Names, ' '), StringRef(Plain)) &&
        !(Helper.Arguments ? isNamedAsCollective(Name)
                           : mayBeOfOtherGroup(Name)))
      return Helper;
  // A library wraps them to add types, and puts its own name first.
  for (const CommonHelper &Helper : Atomics)
    if (StringRef Prefix = Plain;
        Prefix.consume_back_insensitive(Helper.Name) &&
        !isNamedAsCollective(Prefix))
      return Helper;
  return std::nullopt;
}

} // namespace warplint
