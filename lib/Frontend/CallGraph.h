// Finds a unit's functions, and which of them names which.
//
// It walks the declarations itself: AST matchers would also visit every system
// header, which is most of a CUDA unit.

#ifndef WARPLINT_FRONTEND_CALLGRAPH_H
#define WARPLINT_FRONTEND_CALLGRAPH_H

#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class Stmt;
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
    /// Named in the initialiser of a global.
    bool IsInTable = false;
    /// Holds a primitive or shared memory, itself or in a callee.
    bool HasSites = false;
    bool LeadsToKernel = false;
    /// A template's own text, of which there are instantiations.
    bool IsSparePattern = false;

    bool isCalled() const { return !NamedBy.empty() || IsInTable; }
    /// Device code with sites, below the kernels.
    bool isHelper() const;
  };

  /// Adds a node if the function is new.
  ir::FunctionId idOf(const clang::FunctionDecl *Function);
  const Node &operator[](ir::FunctionId Id) const { return Nodes[Id]; }
  size_t size() const { return Nodes.size(); }

  /// Whether host code names a `__constant__` variable, as it does to set it.
  bool isSetByHost(const clang::Decl *Variable) const;

  /// The outermost host functions above those that name a kernel.
  std::vector<ir::FunctionId> launchersOf(ir::FunctionId Kernel) const;

private:
  void collect(const clang::Decl *D);
  void walk(const clang::Stmt *Body, ir::FunctionId Owner);
  void noteName(const clang::Decl *Named, ir::FunctionId Owner);
  void spreadToCallers(bool Node::*Property);
  void markSparePatterns();

  std::deque<Node> Nodes;
  llvm::DenseSet<const clang::Decl *> SetByHost;
  llvm::DenseMap<const clang::FunctionDecl *, ir::FunctionId> Ids;
};

} // namespace warplint

#endif
