// Finds a unit's functions, and which of them names which.
//
// It walks the declarations itself: AST matchers would also visit every system
// header, which is most of a CUDA unit.

#ifndef WARPLINT_FRONTEND_CALLGRAPH_H
#define WARPLINT_FRONTEND_CALLGRAPH_H

#include "Frontend/LocalLambdas.h"
#include "IR/IR.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class ASTContext;
class Decl;
class Expr;
class FunctionDecl;
class OverloadExpr;
class VarDecl;
} // namespace clang

namespace warplint {

/// The template's text for an instantiation, and otherwise the function itself.
const clang::FunctionDecl *patternOf(const clang::FunctionDecl *Function);

class CallGraph {
public:
  explicit CallGraph(clang::ASTContext &Context);

  struct Node {
    /// The definition, if there is one.
    const clang::FunctionDecl *Decl;
    llvm::SmallSetVector<ir::FunctionId, 2> NamedBy;
    /// The functions that may run it without naming it: they hand it over as a
    /// callback, call a method that it overrides, or read its table.
    llvm::SmallSetVector<ir::FunctionId, 2> ReachedFrom;
    /// Where a template that is not instantiated names this kernel template.
    std::vector<const clang::OverloadExpr *> Spellings;
    /// Its local lambdas, which have no nodes. Sought when one is first met.
    std::optional<LambdaSet> Parts;
    /// Named in the initialiser of a global.
    bool IsInTable = false;
    /// Named in the initialiser of a static local.
    bool IsInLocalTable = false;
    /// Given to pybind11 or its kin.
    bool IsBound = false;
    /// Called by name, with nothing left to decide.
    bool HasPlainCall = false;
    /// Its address is taken or, for a lambda, a library is given it.
    bool IsPassed = false;
    /// Given to what calls it at once, such as `std::thread`.
    bool IsRunByLibrary = false;
    /// Called through a virtual table.
    bool IsDispatched = false;
    /// Called where lowering does not go: in a handler, or with an error.
    bool HasLostCall = false;
    /// Holds a primitive or shared memory, itself or in a callee.
    bool HasSites = false;
    bool LeadsToKernel = false;
    /// A template's own text, of which there are instantiations.
    bool IsSparePattern = false;

    bool hasPart(const clang::LambdaExpr *Lambda) const {
      return Parts && Parts->contains(Lambda);
    }
    bool isCalled() const { return !NamedBy.empty() || IsInTable; }
    /// Device code with sites, below the kernels.
    bool isHelper() const;
  };

  /// Adds a node if the function is new.
  ir::FunctionId idOf(const clang::FunctionDecl *Function);
  const Node &operator[](ir::FunctionId Id) const { return Nodes[Id]; }
  size_t size() const { return Nodes.size(); }

  /// What the unit does with a variable.
  struct VariableUses {
    /// Named other than to be read.
    bool MayBeWritten = false;
    bool MayBeWrittenOnDevice = false;
    /// Stands to the left of a plain `=`.
    bool IsAssigned = false;
    /// For each place at which the host may set a device variable: the source
    /// of the copy, or null if it is not a plain one.
    llvm::SmallVector<const clang::Expr *, 1> HostSources;
  };
  VariableUses usesOf(const clang::VarDecl *Variable) const;

  /// Whether some call through a pointer or a `std::function` has this many
  /// arguments.
  bool hasIndirectCall(unsigned Arguments) const {
    return IndirectArities.contains(Arguments);
  }
  /// Whether the AST holds the name of a kernel that is spelled there.
  bool namesKernelAt(clang::SourceLocation Spelling) const {
    return KernelNames.contains(Spelling);
  }
  bool hasMain() const { return HasMain; }

private:
  class Walker;

  void collect(const clang::Decl *D);
  void linkOverriders();
  void spreadToCallers(bool Node::*Property, bool AlsoIndirect);
  void markSparePatterns();

  std::deque<Node> Nodes;
  llvm::DenseMap<const clang::Decl *, VariableUses> Variables;
  /// The kernels in each global's initialiser.
  llvm::DenseMap<const clang::Decl *, std::vector<ir::FunctionId>> Tables;
  /// The functions that call each virtual method.
  llvm::DenseMap<const clang::Decl *, std::vector<ir::FunctionId>> Dispatchers;
  llvm::DenseSet<unsigned> IndirectArities;
  llvm::DenseSet<clang::SourceLocation> KernelNames;
  bool HasMain = false;
  llvm::DenseMap<const clang::FunctionDecl *, ir::FunctionId> Ids;
};

} // namespace warplint

#endif
