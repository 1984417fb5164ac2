#include "Scan/OtherVendors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace warplint {

bool isForeign(StringRef Name) {
  std::string Upper = Name.upper();
  for (StringRef Part : split(Upper, '_'))
    for (StringRef Vendor : {"HIP", "ROCM", "AMD", "GFX", "HCC", "MUSA", "SYCL",
                             "OPENCL", "METAL"})
      if (Part.starts_with(Vendor))
        return true;
  return false;
}

void blankForeignJinjaArms(std::string &Text) {
  if (!StringRef(Text).contains("{%"))
    return;
  static const Regex Statement(R"(^[[:space:]]*\{%[-+]? *(if|elif|else|endif))"
                               R"( *(([[:alnum:]_]+)( and | *[-+]?%\}))?)");
  static const Regex Negation("(^|_)no[nt]?_", Regex::IgnoreCase);
  const char *Begin = nullptr;
  unsigned Depth = 0;
  for (StringRef Line : split(Text, '\n')) {
    SmallVector<StringRef> Parts;
    if (!Statement.match(Line, &Parts))
      continue;
    StringRef Word = Parts[1];
    if (Word == "if" && Line.contains("endif"))
      continue;
    if (Begin && !Depth && Word != "if") {
      std::replace_if(
          Text.begin() + (Begin - Text.data()),
          Text.begin() + (Line.begin() - Text.data()),
          [](char Each) { return !isSpace(Each); }, ' ');
      Begin = nullptr;
    }
    if (Begin)
      Depth += (Word == "if") - (Word == "endif");
    else if (isForeign(Parts[3]) && !Negation.match(Parts[3]) &&
             !Line.contains(" or "))
      Begin = Line.end();
  }
}

} // namespace warplint
