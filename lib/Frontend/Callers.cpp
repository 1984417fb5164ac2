#include "Frontend/Callers.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint {
using ir::FunctionId;
using Node = CallGraph::Node;

static StringRef folderOf(const FunctionDecl *Function) {
  const SourceManager &Sources = Function->getASTContext().getSourceManager();
  return llvm::sys::path::parent_path(
      Sources.getFilename(Sources.getExpansionLoc(Function->getLocation())));
}

/// Whether the caller is in a folder of tests, benchmarks or examples that the
/// callee is not in. It then shows one use of the callee, not all.
static bool onlyTriesOut(const FunctionDecl *Caller,
                         const FunctionDecl *Callee) {
  static constexpr llvm::StringLiteral Folders[] = {
      "test",      "tests",      "testing", "unittest", "unittests", "bench",
      "benchmark", "benchmarks", "example", "examples", "samples"};
  namespace path = llvm::sys::path;
  llvm::SmallString<128> Above(folderOf(Caller)), Below(folderOf(Callee));
  if (Above == Below || !isUsers(Callee) || isLambdaCallOperator(Callee))
    return false;
  path::remove_dots(Above, /*remove_dot_dot=*/true);
  path::remove_dots(Below, /*remove_dot_dot=*/true);
  auto HasSuchFolder = [](auto First, StringRef Path) {
    return std::any_of(First, path::end(Path), [](StringRef Name) {
      return llvm::is_contained(Folders, Name.lower());
    });
  };
  auto [OfCaller, OfCallee] =
      std::mismatch(path::begin(Above), path::end(Above), path::begin(Below),
                    path::end(Below));
  return HasSuchFolder(OfCaller, Above) && !HasSuchFolder(OfCallee, Below);
}

/// Only the function around a lambda can call it or pass it on. In a template's
/// own text, such a call is not resolved.
static bool isUnused(const Node &Function) {
  return isLambdaCallOperator(Function.Decl) && !Function.isCalled() &&
         !Function.IsPassed && !Function.IsBound &&
         !Function.Decl->isDependentContext();
}

static llvm::SmallVector<FunctionId> callersOf(const CallGraph &Graph,
                                               FunctionId Id) {
  llvm::SmallVector<FunctionId> Callers(Graph[Id].NamedBy.getArrayRef());
  // A library that is given a lambda and has a body shows how it calls it.
  if (!Graph[Id].HasPlainCall || !isLambdaCallOperator(Graph[Id].Decl))
    llvm::append_range(Callers, Graph[Id].ReachedFrom);
  if (!isKernel(Graph[Id].Decl))
    llvm::erase(Callers, Id);
  llvm::erase_if(Callers,
                 [&](FunctionId Each) { return isUnused(Graph[Each]); });
  // A template's own text names what only its instantiations call.
  auto IsSpare = [&](FunctionId Each) { return Graph[Each].IsSparePattern; };
  if (!llvm::all_of(Callers, IsSpare))
    llvm::erase_if(Callers, IsSpare);
  return Callers;
}

/// Whether code outside the unit calls it with what it likes.
static bool isBound(const CallGraph &Graph, const Node &Function) {
  if (isLambdaCallOperator(Function.Decl) &&
      (Function.HasPlainCall ||
       cast<CXXMethodDecl>(Function.Decl)->getParent()->capture_size()))
    return Function.IsBound;
  return Function.IsBound || Function.IsInTable ||
         (Function.IsPassed && !Function.IsRunByLibrary &&
          !Graph.hasIndirectCall(Function.Decl->getNumParams()));
}

bool isCallback(const CallGraph &Graph, FunctionId Id) {
  const Node &Lambda = Graph[Id];
  return Lambda.LeadsToKernel && Lambda.IsPassed && !Lambda.HasPlainCall &&
         !isBound(Graph, Lambda);
}

static bool isExported(const FunctionDecl *Function) {
  const SourceManager &Sources = Function->getASTContext().getSourceManager();
  auto FileOf = [&](const Decl *D) {
    return Sources.getFileID(Sources.getExpansionLoc(D->getLocation()));
  };
  return Function->isExternallyVisible() && !Function->isInlined() &&
         !Function->isTemplateInstantiation() &&
         FileOf(Function->getFirstDecl()) != FileOf(Function);
}

static Launcher::Kind roleOf(const CallGraph &Graph, FunctionId Id,
                             ArrayRef<FunctionId> Callers) {
  const Node &Function = Graph[Id];
  if (isKernel(Function.Decl))
    return Function.isCalled() ? Launcher::Detached : Launcher::Outermost;
  if (isBound(Graph, Function))
    return Launcher::Outermost;
  bool IsLambda = isLambdaCallOperator(Function.Decl);
  if (Callers.empty() &&
      (IsLambda || llvm::any_of(Function.NamedBy,
                                [&](FunctionId Each) { return Each != Id; })))
    return Launcher::Detached;
  if (llvm::all_of(Callers, [&](FunctionId Caller) {
        return onlyTriesOut(Graph[Caller].Decl, Function.Decl);
      }))
    return Launcher::Outermost;
  bool IsIndirect = Function.IsDispatched ||
                    (Function.IsPassed && !(IsLambda && Function.HasPlainCall));
  if (Function.HasLostCall)
    return Launcher::Detached;
  if (IsIndirect && Function.HasPlainCall)
    return Launcher::DirectAndIndirect;
  // In a template's own text, a call may go to another overload.
  auto IsPattern = [&](FunctionId Caller) {
    return Graph[Caller].Decl->isDependentContext();
  };
  if (IsIndirect || llvm::all_of(Callers, IsPattern))
    return Launcher::Indirect;
  return isExported(Function.Decl) ? Launcher::Exported : Launcher::Inner;
}

std::vector<Launcher> launchersOf(const CallGraph &Graph, FunctionId Kernel) {
  llvm::SmallSetVector<FunctionId, 16> Above;
  for (FunctionId Caller : callersOf(Graph, Kernel))
    Above.insert(Caller);
  std::vector<Launcher> Result;
  for (size_t At = 0; At < Above.size(); ++At) {
    FunctionId Id = Above[At];
    llvm::SmallVector<FunctionId> Callers = callersOf(Graph, Id);
    Result.push_back({Id, roleOf(Graph, Id, Callers)});
    if (!isKernel(Graph[Id].Decl))
      Above.insert(Callers.begin(), Callers.end());
  }
  // Functions that only call each other are entered at one of them.
  if (!Result.empty() && llvm::all_of(Result, [](Launcher Each) {
        return Each.Role == Launcher::Inner;
      }))
    Result.back().Role = Launcher::Detached;
  return Result;
}

} // namespace warplint
