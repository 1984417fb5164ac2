// Finds names, brackets and statements among a file's tokens, without knowing
// what any name stands for.

#ifndef WARPLINT_SCAN_CODEREADER_H
#define WARPLINT_SCAN_CODEREADER_H

#include "Scan/Tokens.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <string>

namespace warplint {

/// Whether it is written in capitals, or between double underscores.
bool isSpeltLikeMacro(llvm::StringRef Word);

/// Indices are those of the file's tokens.
class CodeReader {
public:
  /// Text must outlive it.
  explicit CodeReader(const std::string &Text);

  llvm::ArrayRef<Token> tokens() const { return Tokens; }
  std::optional<size_t> tokenAt(unsigned Offset) const;

  /// The first token of the qualified name that At is part of.
  size_t startOfName(size_t At) const;

protected:
  static constexpr size_t Nowhere = -1;
  /// How far a name's surroundings are read, so that the work stays linear.
  static constexpr size_t MaxDistance = 2000;

  static bool isSpecifier(llvm::StringRef Word);
  static bool isTypeKeyword(llvm::StringRef Word);
  /// A keyword that an expression or a statement follows.
  static bool isVerb(llvm::StringRef Word);

  llvm::StringRef text(size_t At) const;
  bool isName(size_t At) const;
  bool isAdjacent(size_t At, size_t Other) const;
  size_t pastBrackets(size_t At) const;
  size_t pastTemplateArguments(size_t At) const;
  size_t endOfName(size_t First) const;
  size_t startOfStatement(size_t At) const;
  size_t enclosingBracket(size_t At) const;
  bool statementHas(size_t At,
                    std::initializer_list<llvm::StringRef> Words) const;
  bool startsStatement(size_t At) const;
  bool startsDeclaration(size_t At) const;
  bool followsType(size_t At) const;

  const char *Start;
  std::vector<Token> Tokens;
};

} // namespace warplint

#endif
