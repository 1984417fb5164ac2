// Tells the functions that code may call from those that it names only where
// constant conditions keep every execution out.

#ifndef WARPLINT_PARSE_LIVENAMES_H
#define WARPLINT_PARSE_LIVENAMES_H

#include "llvm/ADT/DenseMap.h"
#include <utility>
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class IfStmt;
class Stmt;
class SwitchStmt;
} // namespace clang

namespace warplint {

class LiveNames {
public:
  /// Takes note of what the bodies and initialisers in it name.
  void add(const clang::Decl &Definition);

  /// Whether it has been named, and only in code that cannot run.
  bool isDead(const clang::FunctionDecl &Function) const;

  /// A specialisation that a template's text names, whatever its arguments.
  struct FixedName {
    const clang::FunctionDecl *Template;
    clang::FunctionDecl *Named;
  };
  /// Those seen since the last call, in code that can run.
  std::vector<FixedName> takeFixedNames() { return std::exchange(Fixed, {}); }

private:
  /// Each gives whether an execution can come out at the statement's end.
  bool walk(const clang::Stmt *S, bool Runs);
  bool walkIf(const clang::IfStmt &If, bool Runs);
  bool walkSwitch(const clang::SwitchStmt &Switch, bool Runs);

  void addNames(const clang::Stmt *Whole, bool Runs);
  void addName(clang::FunctionDecl &Named, bool Runs);
  /// The code of a local declaration that is not among its statement's parts.
  void addHiddenCode(const clang::Decl &Local, bool Runs);

  const clang::ASTContext *Context = nullptr;
  /// The function being read, if any.
  const clang::FunctionDecl *Owner = nullptr;
  /// The label that the innermost switch goes to. The switch itself, if that is
  /// not known; null, if it is none of them.
  const clang::Stmt *Selected = nullptr;
  /// Within that switch, in a loop or a like statement.
  bool InLoop = false;
  /// A label that may lead back into code which has been taken for dead.
  bool SawOddJump = false;
  /// By canonical declaration: whether some code that names it can run.
  llvm::DenseMap<const clang::Decl *, bool> MayRun;
  std::vector<FixedName> Fixed;
};

} // namespace warplint

#endif
