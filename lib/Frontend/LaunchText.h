// The launches that a unit's text spells. Error recovery may have dropped one
// from the AST, or the preprocessor hidden it.

#ifndef WARPLINT_FRONTEND_LAUNCHTEXT_H
#define WARPLINT_FRONTEND_LAUNCHTEXT_H

#include "Frontend/CallGraph.h"
#include "llvm/ADT/StringSet.h"

namespace warplint {

class LaunchText {
public:
  LaunchText(const clang::ASTContext &Context, const CallGraph &Graph)
      : Context(Context), Graph(Graph) {}

  /// Whether the kernel's name stands before a `<<<`, be it in the AST or not.
  /// In a unit with errors, any name that is passed on may be launched.
  bool launches(const clang::FunctionDecl *Kernel);
  /// Whether Clang read such a launch and kept nothing of it.
  bool hasDroppedLaunch(const clang::FunctionDecl *Kernel);

private:
  void scanFilesOf(const clang::FunctionDecl *Kernel);
  void scan(clang::FileID File);
  bool holdsFunction(clang::SourceLocation Begin,
                     clang::SourceLocation End) const;

  const clang::ASTContext &Context;
  const CallGraph &Graph;
  llvm::StringSet<> Launched, Unresolved, Dropped;
  llvm::DenseSet<clang::FileID> Scanned;
};

} // namespace warplint

#endif
