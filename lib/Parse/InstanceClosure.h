// The user's instantiations that one leads to, and whether they compiled.

#ifndef WARPLINT_PARSE_INSTANCECLOSURE_H
#define WARPLINT_PARSE_INSTANCECLOSURE_H

#include "llvm/ADT/SetVector.h"

namespace clang {
class FunctionDecl;
class NamedDecl;
class Stmt;
} // namespace clang

namespace warplint {

class InstanceClosure {
public:
  explicit InstanceClosure(const clang::FunctionDecl &Root);

  llvm::SmallSetVector<const clang::FunctionDecl *, 16> Functions;
  /// The first two count functions.
  unsigned DeviceErrors = 0, HostErrors = 0, BrokenAssertions = 0;
  bool HasKernel = false, HasLaunch = false;

private:
  void add(const clang::NamedDecl *Named);
  void read(const clang::Stmt &S);
};

} // namespace warplint

#endif
