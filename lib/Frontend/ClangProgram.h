// A parsed translation unit as a Program.

#ifndef WARPLINT_FRONTEND_CLANGPROGRAM_H
#define WARPLINT_FRONTEND_CLANGPROGRAM_H

#include "Engine/Program.h"
#include "Frontend/CallGraph.h"
#include "Frontend/LaunchText.h"
#include "Frontend/Types.h"
#include <map>
#include <memory>
#include <set>

namespace clang {
class NonTypeTemplateParmDecl;
class VarDecl;
} // namespace clang

namespace warplint {

class ClangProgram : public Program {
public:
  explicit ClangProgram(clang::ASTContext &Context);

  const ir::Module &module() const override { return M; }
  std::vector<Entry> entries() override;
  const ir::Function *body(ir::FunctionId Id) override;
  llvm::ArrayRef<ir::FunctionId> calleesOf(ir::FunctionId Id) override {
    body(Id);
    return Callees[Id].getArrayRef();
  }
  bool leadsToKernel(ir::FunctionId Id) override {
    return Graph[Id].LeadsToKernel;
  }
  Location locate(ir::SourceRef Where) const override;
  bool isUserCode(ir::SourceRef Where) const override;
  std::string quote(ir::SourceRef First, ir::SourceRef Last) const override;
  std::optional<Replacement>
  insertStatement(const Insertion &Wanted) const override;
  FunctionScope scopeOf(ir::FunctionId Function) const override;
  unsigned lastLineOf(ir::FunctionId Function) const override;
  EntrySpelling spellEntry(ir::FunctionId Entry) const override;
  std::optional<VariableSpelling> spellVariable(uint32_t Global) const override;

  /// A function's parameters are: the place for a class that it returns,
  /// `this`, the declared ones, and those of valueParameters().
  ir::FunctionId functionId(const clang::FunctionDecl *Function);
  /// Gives the callee's number.
  ir::FunctionId noteCall(const clang::FunctionDecl *Caller,
                          const clang::FunctionDecl *Callee);
  /// ExtraBytes follow the variable, for what it points to.
  uint32_t globalId(const clang::VarDecl *Variable, uint64_t ExtraBytes = 0);

  const CallGraph &callGraph() const { return Graph; }

  /// Of a function template that is lowered without an instantiation.
  static llvm::SmallVector<const clang::NonTypeTemplateParmDecl *>
  valueParameters(const clang::FunctionDecl *Function);

  clang::ASTContext &Context;
  const Types Layout;
  ir::Module M;

private:
  ir::Signature signatureOf(const CallGraph::Node &Node) const;
  Entry kernelEntry(ir::FunctionId Id);
  Entry spareEntry(ir::FunctionId Id);

  CallGraph Graph;
  llvm::DenseMap<ir::FunctionId, std::unique_ptr<ir::Function>> Bodies;
  std::map<ir::FunctionId, llvm::SmallSetVector<ir::FunctionId, 4>> Callees;
  llvm::DenseMap<const clang::VarDecl *, uint32_t> GlobalIds;
  LaunchText Text;
  /// By file and name, the scopes that have such a function. Made on first use.
  mutable std::map<std::pair<std::string, std::string>, std::set<std::string>>
      Scopes;
};

} // namespace warplint

#endif
