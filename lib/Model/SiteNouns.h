// What reports call the sites that are no call of a primitive.

#ifndef WARPLINT_MODEL_SITENOUNS_H
#define WARPLINT_MODEL_SITENOUNS_H

#include "llvm/ADT/StringRef.h"

namespace warplint {

constexpr llvm::StringLiteral SharedAccessNoun = "shared-memory access";
constexpr llvm::StringLiteral GlobalAccessNoun = "global-memory access";
constexpr llvm::StringLiteral TestNoun = "test before a write";

} // namespace warplint

#endif
