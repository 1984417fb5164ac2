// Splits source text into tokens, without preprocessing it.

#ifndef WARPLINT_SCAN_TOKENS_H
#define WARPLINT_SCAN_TOKENS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace warplint {

struct Token {
  enum Class : uint8_t { Word, Number, String, Other };

  /// Points into the source text.
  llvm::StringRef Text;
  unsigned Line = 0;
  unsigned Column = 0;
  Class Kind = Other;
  bool InDirective = false;
  bool StartsDirective = false;
};

/// Comments are left out.
std::vector<Token> tokenise(const std::string &Text);

/// Only the preprocessor directives, each on the line where it stood.
std::string directivesOnly(const std::string &Text);

inline bool isOneOf(llvm::StringRef Text,
                    std::initializer_list<llvm::StringRef> Choices) {
  return llvm::is_contained(Choices, Text);
}

} // namespace warplint

#endif
