// The text of an `asm` statement, cut into PTX statements.

#ifndef WARPLINT_FRONTEND_PTXTEXT_H
#define WARPLINT_FRONTEND_PTXTEXT_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace warplint {

/// An instruction, a directive, or a label or a brace alone.
struct PtxStatement {
  llvm::StringRef Label;
  /// "p" or "!p".
  llvm::StringRef Guard;
  /// That of a directive keeps its dot.
  llvm::StringRef Opcode;
  llvm::SmallVector<llvm::StringRef> Modifiers, Operands;

  bool has(llvm::StringRef Modifier) const {
    return llvm::is_contained(Modifiers, Modifier);
  }
  /// The first modifier that starts so, or nothing.
  llvm::StringRef find(llvm::StringRef Start) const;
  /// Nothing if there are fewer.
  llvm::StringRef operand(size_t Position) const {
    return Position < Operands.size() ? Operands[Position] : "";
  }
};

/// Leaves out comments, and turns `%%` into `%`.
std::string cleanPtx(llvm::StringRef Text);
/// The results point into the text, which must be clean.
std::vector<PtxStatement> parsePtx(llvm::StringRef Text);
/// The members of "{a, b}" or "a|b". Anything else is its own only member.
llvm::SmallVector<llvm::StringRef> membersOf(llvm::StringRef Operand);

} // namespace warplint

#endif
