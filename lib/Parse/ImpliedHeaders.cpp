#include "Parse/ImpliedHeaders.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {

static StringRef textThatDeclares(StringRef Name) {
  static constexpr std::pair<StringLiteral, StringLiteral> Texts[] = {
      {"std", "#include <bits/stdc++.h>"},
      {"cub", "#include <cub/cub.cuh>"},
      {"thrust", "#include <thrust/execution_policy.h>"},
      {"nvcuda", "#include <mma.h>"},
      {"cooperative_groups", "#include <cooperative_groups.h>"},
      {"cg", "#include <cooperative_groups.h>\n"
             "namespace cg = cooperative_groups;"},
      {"half half2 __half __half2", "#include <cuda_fp16.h>"},
      {"nv_bfloat16 nv_bfloat162 __nv_bfloat16 __nv_bfloat162",
       "#include <cuda_bf16.h>"},
      {"__nv_fp8_e4m3 __nv_fp8_e5m2", "#include <cuda_fp8.h>"}};
  for (auto [Names, Text] : Texts)
    if (is_contained(split(Names, ' '), Name))
      return Text;
  return "";
}

bool findImpliedHeaders(const ParseResult &Parsed,
                        std::set<std::string> &Implied) {
  // The toolkit's headers bring the half types and Thrust along, where a
  // stand-in may not.
  bool MayLackAny = !Parsed.MissingHeaders.empty() || Parsed.UsesFramework;
  size_t Before = Implied.size();
  for (const ParseError &Error : Parsed.Errors) {
    if (Error.Lacks != ParseError::Lack::Name)
      continue;
    StringRef Scope = StringRef(Error.Message).split("in namespace '").second;
    if (StringRef Text = textThatDeclares(Scope.empty() ? Error.quotedName()
                                                        : Scope.rtrim('\''));
        MayLackAny ? !Text.empty()
                   : Text.contains("<cuda_") || Text.contains("<thrust/"))
      Implied.insert(Text.str());
  }
  return Implied.size() > Before;
}

} // namespace warplint
